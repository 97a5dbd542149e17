//! Leptos's building blocks, in forms that keep the wasm small.

use leptos::prelude::*;

/// Boxed, so that all effects share one copy of the code that runs them.
pub fn effect(run: impl FnMut() + 'static) {
    Effect::new(Box::new(run) as Box<dyn FnMut()>);
}

/// Builds a new view for each value. Patched in place, a form would keep the last one's ticks.
pub fn afresh<T>(value: Memo<T>, show: impl Fn(T) -> AnyView + Copy + Send + 'static) -> AnyView
where
    T: Clone + Send + Sync + 'static,
{
    // Leptos replaces a closure's view where it would patch any other.
    let replaced = move || {
        let value = value.get();
        move || untrack(|| show(value.clone()))
    };
    replaced.into_any()
}
