//! Leptos's building blocks, in forms that keep the wasm small.

use std::sync::{Arc, Mutex};

use leptos::{prelude::*, tachys::reactive_graph::SharedReactiveFunction};

/// Boxed, so that all effects share one copy of the code that runs them.
pub fn effect(run: impl FnMut() + 'static) {
    Effect::new(Box::new(run) as Box<dyn FnMut()>);
}

/// Builds a new view for each value. Patched in place, a form would keep the last one's ticks,
/// and as all views have the same few types, one screen would be patched into another.
pub fn afresh<T>(value: Memo<T>, show: impl Fn(T) -> AnyView + Send + Sync + 'static) -> AnyView
where
    T: Clone + Send + Sync + 'static,
{
    replace(Box::new(move || drop(value.read())), Arc::new(move || show(value.get())))
}

fn replace(track: Box<dyn Fn() + Send>, show: Arc<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    // Leptos replaces a closure's view where it would patch any other.
    let replaced = move || {
        track();
        let show = show.clone();
        move || untrack(&*show)
    };
    replaced.into_any()
}

/// For a named closure in a view. `view!` boxes only those that are written in place, and each
/// other would get its own copy of the code that keeps the page current.
pub fn live<T>(value: impl FnMut() -> T + Send + 'static) -> SharedReactiveFunction<T> {
    Arc::new(Mutex::new(value))
}
