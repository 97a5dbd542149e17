use std::process::ExitCode;

/// With glibc's, allocating is a quarter of an import's time. This one also asks for huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    deixis::cli::main()
}
