//! Makes, of the one list of tasks, all that code for any task needs.

macro_rules! tasks {
    ($($module:ident::$task:ident),+) => { tasks!(($) $($module::$task),+); };
    // `$d` is a dollar sign, for the macros that this one defines.
    (($d:tt) $($module:ident::$task:ident),+) => {
        /// A game of any task.
        #[allow(clippy::large_enum_variant, reason = "it is unpacked at once")]
        pub enum AnyRecord {
            $($task(deixis_engine::game::Record<$module::$task>)),+
        }

        /// A study's task, with its settings.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(clippy::large_enum_variant, reason = "a study has one")]
        pub enum AnyDesign {
            $($task(<$module::$task as study_file::Studied>::Design)),+
        }

        /// Deals one study's games, and holds what each task remembers of the earlier ones.
        #[derive(Default)]
        pub struct Dealer {
            $($module: <$module::$task as study_file::Studied>::Memory),+
        }

        $(impl $crate::list::Listed for $module::$task {
            fn any_record(record: deixis_engine::game::Record<Self>) -> AnyRecord {
                AnyRecord::$task(record)
            }

            fn any_design(design: Self::Design) -> AnyDesign {
                AnyDesign::$task(design)
            }

            fn memory_in(dealer: &mut Dealer) -> &mut Self::Memory {
                &mut dealer.$module
            }
        })+

        pub use $crate::list::Listed;

        /// Evaluates `$body`, which is generic over tasks, on the record inside an [`AnyRecord`].
        #[macro_export]
        macro_rules! with_record {
            ($d any:expr, $d record:ident => $d body:expr) => {
                match $d any { $($crate::AnyRecord::$task($d record) => $d body),+ }
            };
        }

        /// The same for an [`AnyDesign`], with `$T` as its task.
        #[macro_export]
        macro_rules! with_design {
            ($d any:expr, $d design:ident => $d body:expr) => {
                match $d any { $($crate::AnyDesign::$task($d design) => $d body),+ }
            };
            ($d any:expr, $d T:ident, $d design:pat => $d body:expr) => {
                match $d any {
                    $($crate::AnyDesign::$task($d design) => {
                        type $d T = $crate::$module::$task;
                        $d body
                    })+
                }
            };
        }

        /// An array of `$body`, evaluated with `$T` as each task in turn.
        #[macro_export]
        macro_rules! each_task {
            ($d T:ident => $d body:expr) => {
                [$({
                    type $d T = $crate::$module::$task;
                    $d body
                }),+]
            };
        }
    };
}

use deixis_engine::game::Record;

use crate::{
    AnyDesign, AnyRecord, Dealer, models::Modelled, results::Results, study_file::Studied,
};

/// A task that has all its parts, and is on the list.
pub trait Listed: Studied + Modelled + Results {
    fn any_record(record: Record<Self>) -> AnyRecord;

    fn any_design(design: Self::Design) -> AnyDesign;

    fn memory_in(dealer: &mut Dealer) -> &mut Self::Memory;
}
