fn main() -> std::process::ExitCode {
    jev_cu::main(std::env::args_os().collect()).into()
}
