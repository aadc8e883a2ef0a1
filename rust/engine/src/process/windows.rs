//! Windows: a Job Object holds a command and all that it starts, and ends them when it is closed.

use super::Command;
pub use super::meter::tree_by_parents as tree;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{io, ptr, thread};
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, INFINITE, OpenProcess, PROCESS_TERMINATE, TerminateProcess, WaitForSingleObject,
};

pub const SHELL: &str = "cmd";

/// A process that is stuck in a driver never goes.
const LONGEST_EXIT: Duration = Duration::from_secs(10);

// The standard library gives no handle to the main thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub fn pass_shell_line(shell: &mut std::process::Command, line: &str) {
    // `cmd` knows no escapes. With `/S` it takes off the outer quotes and keeps the rest.
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line}\""));
}

pub struct Tree {
    job: OwnedHandle,
    process: std::process::Child,
}

impl Tree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let job = new_job(command.max_memory)?;
        // Suspended, so that it starts nothing before it is in the job.
        let process = command.inner.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED).spawn()?;
        let tree = Self { job, process };
        // SAFETY: `tree` keeps both handles open.
        check(unsafe { AssignProcessToJobObject(tree.job.as_raw_handle(), tree.process.as_raw_handle()) })?;
        // SAFETY: `tree` keeps the handle open.
        match unsafe { NtResumeProcess(tree.process.as_raw_handle()) } {
            0.. => Ok(tree),
            status => Err(io::Error::other(format!("resuming it failed with status {status:#x}"))),
        }
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn wait_for(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        let milliseconds = u32::try_from(limit.as_millis()).unwrap_or(INFINITE);
        // SAFETY: `self` keeps the handle open.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), milliseconds) };
        let status = self.process.try_wait()?;
        if status.is_some() {
            self.end_all();
        }
        Ok(status)
    }

    fn end_all(&self) {
        // SAFETY: `self` keeps the handle open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let start = Instant::now();
        while self.active_processes().is_ok_and(|count| count > 0) && start.elapsed() < LONGEST_EXIT {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn active_processes(&self) -> io::Result<u32> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&totals) as u32);
        // SAFETY: the handle is open, and `totals` has the type and size that the class calls for.
        check(unsafe {
            QueryInformationJobObject(self.job.as_raw_handle(), class, (&raw mut totals).cast(), size, ptr::null_mut())
        })?;
        Ok(totals.ActiveProcesses)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // It is outside the job if putting it there failed.
        let _ = self.process.kill();
        self.end_all();
        // SAFETY: `self` keeps the handle open.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), LONGEST_EXIT.as_millis() as u32) };
    }
}

fn new_job(max_memory: u64) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the result is null or a handle that nothing else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        ProcessMemoryLimit: max_memory.min(isize::MAX as u64) as usize,
        ..Default::default()
    };
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_PROCESS_MEMORY
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the handle is open, and `limits` has the type and size that the class calls for.
    check(unsafe { SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) })?;
    Ok(job)
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub fn kill(pid: u32) {
    // SAFETY: the result is null or a handle that nothing else owns.
    let process = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_TERMINATE, 0, pid)) };
    if let Ok(process) = OwnedHandle::try_from(process) {
        // SAFETY: `process` keeps the handle open.
        unsafe { TerminateProcess(process.as_raw_handle(), 1) };
    }
}

pub fn protection() -> &'static str {
    "A Job Object caps their memory and ends them with the run. Nothing caps file sizes, or stops code that writes to \
     an absolute path."
}
