const PATHS = {
  play: "M5 3.2v9.6L13 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  stop: "M4 4h8v8H4z",
  choose: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9",
  execute: "M2.5 8h10M9 4l4 4-4 4",
  check: "m3 8.5 3.2 3.2L13 4.8",
  close: "m4 4 8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  shield: "M8 1.8 13 3.6v4c0 3-2 5.3-5 6.6-3-1.3-5-3.6-5-6.6v-4z",
  alert: "M8 3.5v5.5M8 12.2v.1",
  save: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  page: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  theme: "M13.5 9.6A5.8 5.8 0 1 1 6.4 2.5a5.2 5.2 0 0 0 7.1 7.1",
  sliders: "M2 5h7M12.5 5H14M2 11h1.5M7 11h7M10.7 3.3a1.7 1.7 0 1 0 .01 0M5.3 9.3a1.7 1.7 0 1 0 .01 0",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A numbered box. */
export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <rect x="5" y="6" width="17" height="16" rx="4" fill="none" stroke="currentColor" stroke-width="2.2" />
      <rect x="1" y="1" width="13" height="13" rx="3.5" fill="var(--pick)" />
      <path d="m5.7 5.8 2.2-1.5v6.5" fill="none" stroke="#fff" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round" />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="plain" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
