fn main() -> std::process::ExitCode {
    jev_cu_bundle::bundle("../../npm/inspector")
}
