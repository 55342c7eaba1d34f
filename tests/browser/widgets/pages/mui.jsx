import Autocomplete from "@mui/material/Autocomplete";
import Button from "@mui/material/Button";
import Checkbox from "@mui/material/Checkbox";
import Dialog from "@mui/material/Dialog";
import DialogActions from "@mui/material/DialogActions";
import DialogContent from "@mui/material/DialogContent";
import DialogTitle from "@mui/material/DialogTitle";
import FormControlLabel from "@mui/material/FormControlLabel";
import MenuItem from "@mui/material/MenuItem";
import Slider from "@mui/material/Slider";
import Stack from "@mui/material/Stack";
import Switch from "@mui/material/Switch";
import TextField from "@mui/material/TextField";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Booking() {
  const [form, setForm] = useState({ name: "old", cabin: "Economy", city: null, bags: false, meal: false, budget: 10 });
  const [asking, setAsking] = useState(false);
  const set = (change) => setForm((before) => ({ ...before, ...change }));
  return (
    <Stack spacing={2} sx={{ width: 400, margin: 4 }}>
      <TextField label="Passenger" value={form.name} onChange={(e) => set({ name: e.target.value })} />
      <TextField select label="Cabin" value={form.cabin} onChange={(e) => set({ cabin: e.target.value })}>
        {["Economy", "Premium", "Business"].map((cabin) => (
          <MenuItem key={cabin} value={cabin}>
            {cabin}
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        options={["Kraków", "Kyoto", "Kigali"]}
        onChange={(_, city) => set({ city })}
        renderInput={(params) => <TextField {...params} label="City" />}
      />
      <FormControlLabel label="Extra bag" control={<Checkbox onChange={(_, bags) => set({ bags })} />} />
      <FormControlLabel label="Meal" control={<Switch onChange={(_, meal) => set({ meal })} />} />
      <Slider aria-label="Budget" value={form.budget} onChange={(_, budget) => set({ budget })} />
      <Button onClick={() => setAsking(true)}>Review</Button>
      <Dialog open={asking}>
        <DialogTitle>Hold this seat?</DialogTitle>
        <DialogContent>It is kept for a day.</DialogContent>
        <DialogActions>
          <Button
            onClick={() => {
              say(Object.values(form).join());
              setAsking(false);
            }}
          >
            Hold
          </Button>
        </DialogActions>
      </Dialog>
    </Stack>
  );
}

createRoot($("#app")).render(<Booking />);
