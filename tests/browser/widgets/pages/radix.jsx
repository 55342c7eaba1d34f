import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Select from "@radix-ui/react-select";
import { createRoot } from "react-dom/client";

const panel = { background: "#fff", border: "1px solid", padding: 4 };

createRoot($("#app")).render(
  <form style={{ margin: 100 }}>
    <Select.Root defaultValue="Size 1" onValueChange={say}>
      <Select.Trigger aria-label="Size">
        <Select.Value />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content style={panel}>
          <Select.Viewport>
            {Array.from({ length: 70 }, (_, n) => `Size ${n + 1}`).map((size) => (
              <Select.Item key={size} value={size}>
                <Select.ItemText>{size}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
    <Menu.Root>
      <Menu.Trigger>More</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content style={panel}>
          <Menu.Item>Rename</Menu.Item>
          <Menu.Sub>
            <Menu.SubTrigger>Move to</Menu.SubTrigger>
            <Menu.Portal>
              <Menu.SubContent style={panel}>
                <Menu.Item onSelect={() => say("archived")}>Archive</Menu.Item>
              </Menu.SubContent>
            </Menu.Portal>
          </Menu.Sub>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  </form>,
);
