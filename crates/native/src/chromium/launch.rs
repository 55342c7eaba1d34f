//! Starting a browser, and making sure that it does not outlive the run.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use jev_cu_core::{driver::DriverError, text};
use serde_json::json;
use tokio::{
    process::{Child, Command},
    time::{sleep, timeout},
};

use super::{Options, connection::Connection, endpoint::active_address, find::find, wire::Wire};

const FLAGS: [&str; 14] = [
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-search-engine-choice-screen",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // Each window would start processes for its toolbar and for a spare page, which doubles the cost of a batch's task.
    "--disable-features=Translate,MediaRouter,OptimizationHints,PreloadTopChromeWebUI,WebUIOmniboxPopup,\
     WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
    "--disable-dev-shm-usage",
    "--no-startup-window",
    "--window-size=1280,900",
];
/// A profile that is thrown away has no use for the system's keyring, which may ask for a password.
const FRESH_FLAGS: [&str; 2] = ["--password-store=basic", "--use-mock-keychain"];
const FRESH_PREFIX: &str = "jev-cu-profile-";
const LOG: &str = "jev-cu.log";
/// What Chromium prints on Linux when it may not make the user namespaces of its sandbox.
const SANDBOX_FAILURES: [&str; 3] =
    ["No usable sandbox", "SUID sandbox helper binary", "Failed to move to new namespace"];
const SANDBOX_ADVICE: &str = "The system does not let it set up its sandbox, and jev-cu will not turn that off. \
    Ubuntu 23.10 and later allow the sandbox only to browsers from a package: install Google Chrome's .deb or run \
    `sudo snap install chromium`, and unset CHROME_PATH. In a container, allow user namespaces";
const START_CAP: Duration = Duration::from_secs(30);
const EXIT_CAP: Duration = Duration::from_secs(5);

pub struct Process {
    child: Child,
    program: PathBuf,
    folder: PathBuf,
    fresh: bool,
    keep_open: bool,
    /// Ends the browser when this process does, however that happens.
    #[cfg(windows)]
    _job: Option<win32job::Job>,
}

fn profile_folder(name: &str) -> Result<PathBuf, DriverError> {
    if name.is_empty() || name.len() > 64 || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | ' '))
    {
        return Err(DriverError::new("--profile takes a short name of letters, digits, - and _, such as work."));
    }
    let data = dirs::data_local_dir()
        .ok_or_else(|| DriverError::new("There is no home folder to keep a profile in. Set HOME."))?;
    Ok(data.join("jev-cu").join("profiles").join(name))
}

fn fresh_folder(keep_open: bool) -> io::Result<PathBuf> {
    #[cfg(unix)]
    sweep_profiles();
    // One that is kept open is in use after this process has ended.
    let owner = if keep_open { "kept".into() } else { std::process::id().to_string() };
    Ok(tempfile::Builder::new().prefix(&format!("{FRESH_PREFIX}{owner}-")).tempdir()?.keep())
}

/// Removes the fresh profiles of runs that were killed.
#[cfg(unix)]
fn sweep_profiles() {
    use rustix::process::{Pid, test_kill_process};

    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let owner = name.to_str().and_then(|name| name.strip_prefix(FRESH_PREFIX)?.split('-').next()?.parse().ok());
        // The age guards against a folder that is shared with a container, whose process ids mean nothing here.
        let age = entry.metadata().and_then(|data| data.modified()).ok().and_then(|time| time.elapsed().ok());
        let ended =
            owner.and_then(Pid::from_raw).is_some_and(|pid| test_kill_process(pid) == Err(rustix::io::Errno::SRCH));
        if ended && age > Some(Duration::from_secs(3600)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Whether a launched browser goes without its sandbox. For root, Chromium starts in no other way.
pub fn lacks_sandbox() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

fn command(program: &Path, folder: &Path, options: &Options) -> io::Result<Command> {
    let mut command = Command::new(program);
    let mut user_data = std::ffi::OsString::from("--user-data-dir=");
    user_data.push(folder);
    command
        .args(FLAGS)
        .arg(user_data)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(folder.join(LOG))?);
    if options.profile.is_none() {
        command.args(FRESH_FLAGS);
    }
    if !options.headed {
        // Without a mouse, a headless browser tells pages that nothing can hover.
        let mouse =
            "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";
        command.args(["--headless", "--mute-audio", "--disable-gpu", mouse]);
    }
    #[cfg(unix)]
    // Ctrl-C must reach only this process, which then ends the run in order.
    command.process_group(0);
    if lacks_sandbox() {
        command.arg("--no-sandbox");
    }
    Ok(command)
}

#[cfg(unix)]
fn spawn_with_pipes(mut command: Command) -> io::Result<(Child, Wire)> {
    use command_fds::{CommandFdExt, FdMapping};
    use tokio::net::unix::pipe::{Receiver, Sender};

    let ((its_input, our_output), (our_input, its_output)) = (io::pipe()?, io::pipe()?);
    let ends =
        [(its_input.into(), 3), (its_output.into(), 4)].map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd });
    let child = command.arg("--remote-debugging-pipe").fd_mappings(ends.into()).map_err(io::Error::other)?.spawn()?;
    Ok((child, Wire::pipes(Receiver::from_owned_fd(our_input.into())?, Sender::from_owned_fd(our_output.into())?)))
}

fn spawn(program: &Path, folder: &Path, options: &Options) -> io::Result<(Child, Option<Wire>)> {
    fs::create_dir_all(folder)?;
    let mut command = command(program, folder, options)?;
    #[cfg(unix)]
    if !options.keep_open {
        return spawn_with_pipes(command).map(|(child, wire)| (child, Some(wire)));
    }
    let _ = fs::remove_file(folder.join("DevToolsActivePort"));
    Ok((command.arg("--remote-debugging-port=0").spawn()?, None))
}

#[cfg(windows)]
fn bind_to_this_process(child: &Child) -> Option<win32job::Job> {
    let job =
        win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close()).ok()?;
    job.assign_process(child.raw_handle()? as isize).ok().map(|()| job)
}

pub async fn launch(options: &Options) -> Result<(Wire, Process), DriverError> {
    let program = find(options.chrome_path.as_deref())?;
    let cannot =
        |error| DriverError::new(format!("Cannot start {}: {error}. Check it, or set CHROME_PATH.", program.display()));
    let folder = match &options.profile {
        Some(name) => profile_folder(name)?,
        None => fresh_folder(options.keep_open).map_err(cannot)?,
    };
    let (child, wire) = spawn(&program, &folder, options).map_err(cannot)?;
    let mut process = Process {
        #[cfg(windows)]
        _job: if options.keep_open { None } else { bind_to_this_process(&child) },
        child,
        program,
        folder,
        fresh: options.profile.is_none(),
        keep_open: false,
    };
    let wire = match wire {
        Some(wire) => wire,
        None => match timeout(START_CAP, process.listening()).await {
            Ok(Some(wire)) => wire,
            _ => return Err(process.explain_failure().await),
        },
    };
    process.keep_open = options.keep_open;
    Ok((wire, process))
}

impl Process {
    /// The browser tells its port only in a file.
    async fn listening(&mut self) -> Option<Wire> {
        while matches!(self.child.try_wait(), Ok(None)) {
            if let Some(address) = active_address(&self.folder)
                && let Ok(wire) = Wire::socket(&address).await
            {
                return Some(wire);
            }
            sleep(Duration::from_millis(10)).await;
        }
        None
    }

    /// Why the browser never answered, from what it printed.
    pub async fn explain_failure(&mut self) -> DriverError {
        self.keep_open = false;
        let _ = timeout(Duration::from_millis(500), self.child.wait()).await;
        let log = String::from_utf8_lossy(&fs::read(self.folder.join(LOG)).unwrap_or_default()).into_owned();
        let advice = if log.contains("$DISPLAY") || log.contains("platform failed to initialize") {
            "There is no display. Leave out --headed".into()
        } else if SANDBOX_FAILURES.iter().any(|failure| log.contains(failure)) {
            SANDBOX_ADVICE.into()
        } else if !self.fresh {
            "If its profile is open in another browser or run, close that one first".into()
        } else {
            let last = log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("nothing");
            format!("It printed: {}. Check that it runs, or set CHROME_PATH", text::clip(&text::tidy(last), 300))
        };
        DriverError::new(format!("{} did not start. {advice}.", self.program.display()))
    }

    pub async fn end(mut self, connection: &Connection) {
        if self.keep_open {
            return connection.close_tabs().await;
        }
        if !self.fresh {
            // Only an orderly exit writes the cookies to the profile.
            drop(connection.call("", "Browser.close", json!({})));
            let _ = timeout(EXIT_CAP, self.child.wait()).await;
        }
        self.kill();
        let _ = timeout(EXIT_CAP, self.child.wait()).await;
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        if let Some(pid) = self.child.id().and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
            let _ = rustix::process::kill_process_group(pid, rustix::process::Signal::KILL);
        }
        let _ = self.child.start_kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.keep_open {
            return;
        }
        self.kill();
        // A browser that is killed also leaves the folder of its socket, which the profile links to.
        if let (true, Ok(socket)) = (self.fresh, fs::read_link(self.folder.join("SingletonSocket"))) {
            let _ = fs::remove_file(socket.with_file_name("SingletonCookie"));
            let _ = fs::remove_file(&socket);
            let _ = socket.parent().map(fs::remove_dir);
        }
        // A helper process that is still dying may write one more file.
        for _ in 0..20 {
            if !self.fresh || fs::remove_dir_all(&self.folder).is_ok() || !self.folder.exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
