//! Refbank's five tables, as `validate.R` of `refbank/refbank-import` writes them at commit 5d284c8.

pub struct Table {
    pub file: &'static str,
    pub columns: &'static [&'static str],
}

#[rustfmt::skip]
pub const CONDITIONS: Table = Table {
    file: "conditions.csv",
    columns: &[
        "condition_id", "condition_label", "dataset_id", "full_cite", "short_cite", "group_size",
        "language", "prior_relationship", "partner_constancy", "role_constancy", "population",
        "confederates", "modality", "feedback", "backchannel",
    ],
};

#[rustfmt::skip]
pub const TRIALS: Table = Table {
    file: "trials.csv",
    columns: &[
        "trial_id", "condition_id", "game_id", "room_num", "stage_num", "trial_num", "round_num",
        "image_options", "target_image", "order_match", "exclude", "exclusion_reason", "describer",
        "matchers",
    ],
};

#[rustfmt::skip]
pub const MESSAGES: Table = Table {
    file: "messages.csv",
    columns: &[
        "trial_id", "player_id", "role", "text", "message_num", "message_irrelevant", "time_stamp",
    ],
};

pub const SELECTIONS: Table = Table {
    file: "selections.csv",
    columns: &["trial_id", "player_id", "selected_image", "time_stamp"],
};

pub const PLAYERS: Table = Table {
    file: "players.csv",
    columns: &["player_id", "age", "gender", "native_language", "race", "education"],
};

pub const MISSING: &str = "NA";
/// What `selected_image` holds where it is none of the options.
pub const TIMED_OUT: &str = "timed_out";
pub const UNRECORDED: &str = "unk";
/// Between the options of a trial, and between its matchers.
pub const BETWEEN: &str = ";";
