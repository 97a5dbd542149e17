use deixis_protocol::ServerFrame;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{MessageEvent, WebSocket};

use crate::{browser, json};

/// One connection. Dropping it closes it, and no handler runs afterwards.
pub struct Socket {
    inner: WebSocket,
    _on_open: Closure<dyn Fn()>,
    _on_close: Closure<dyn Fn()>,
    _on_message: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    pub fn open(
        on_open: impl Fn() + 'static,
        on_frame: impl Fn(ServerFrame) + 'static,
        on_close: impl Fn() + 'static,
    ) -> Option<Self> {
        let inner = WebSocket::new(&browser::link("/ws").replacen("http", "ws", 1)).ok()?;
        let on_open = Closure::<dyn Fn()>::new(on_open);
        let on_close = Closure::<dyn Fn()>::new(on_close);
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            if let Some(frame) = json::read(&event.data().as_string().unwrap_or_default()) {
                on_frame(frame);
            }
        });
        inner.set_onopen(Some(on_open.as_ref().unchecked_ref()));
        inner.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        inner.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { inner, _on_open: on_open, _on_close: on_close, _on_message: on_message })
    }

    /// Sends if the line is up. What must arrive is resent until it is acknowledged.
    pub fn send(&self, frame: &str) {
        if self.inner.ready_state() == WebSocket::OPEN {
            _ = self.inner.send_with_str(frame);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.inner.set_onopen(None);
        self.inner.set_onclose(None);
        self.inner.set_onmessage(None);
        _ = self.inner.close();
    }
}
