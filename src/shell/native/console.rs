//! The console that Windows gives the program.
//!
//! Lifelab is also a command-line tool, so it always gets one. After a double click that console
//! is only in the way, and it vanishes with the program before anyone can read it.

#![expect(unsafe_code, reason = "the standard library cannot reach the console")]

use std::{ptr, sync::OnceLock};

use windows_sys::Win32::{
    System::Console::{
        CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList, SetConsoleCtrlHandler,
    },
    UI::WindowsAndMessaging::{MB_ICONERROR, MB_OK, MB_SETFOREGROUND, MessageBoxW},
};

/// Windows's own booleans.
const TRUE: i32 = 1;
const FALSE: i32 = 0;

/// What to call when the user closes the console.
pub(super) static SAVE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has [`SAVE`] called when the console closes. The handler that was set last is asked first, so
/// this must come after `ctrlc`'s.
pub(super) fn save_on_close() {
    // SAFETY: the handler is a plain function, which lives for ever.
    unsafe { SetConsoleCtrlHandler(Some(handle_event), TRUE) };
}

/// Windows ends the program as soon as a handler accepts an event.
unsafe extern "system" fn handle_event(event: u32) -> i32 {
    // The events from this one on are closing, logging off and shutting down.
    let is_closing = event >= CTRL_CLOSE_EVENT;
    if is_closing && let Some(save) = SAVE.get() {
        save();
        return TRUE;
    }
    FALSE
}

/// Whether the console belongs to a terminal, in which the user can read what was printed.
pub(super) fn is_shared() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as are asked for.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    count > 1
}

pub(super) fn close() {
    // SAFETY: this takes no arguments, and later writes to the console are ignored.
    unsafe { FreeConsole() };
}

/// Shows an error in a message box, and waits for the user to close it.
pub(super) fn show_error(message: &str) {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
    let text = wide(message);
    let title = wide("Lifelab");
    let style = MB_OK | MB_ICONERROR | MB_SETFOREGROUND;
    // SAFETY: both strings end in a zero and outlive the call, and a box needs no parent window.
    unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), style) };
}
