//! Plain loops, compiled once for each CPU path.

use permgroup::simd::{self, Kernel, Vector};

/// Runs `work` with the best instructions that this CPU has. That reaches only what is inlined into
/// it, so mark the closure and the functions that it calls `#[inline(always)]`.
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);

    impl<T, F: FnOnce() -> T> Kernel for Work<F> {
        type Output = T;

        #[inline(always)]
        fn run<V: Vector>(self, _: V) -> T {
            self.0()
        }
    }
    simd::dispatch(Work(work))
}
