//! What a running turn is doing, in a word.

use charrette_proto::design::v1::Stage;

/// The word that a progress indicator shows for a stage.
pub fn stage_label(stage: Stage) -> &'static str {
    match stage {
        Stage::Unspecified => "Working",
        Stage::Analyzing => "Analyzing",
        Stage::Planning => "Planning",
        Stage::Repairing => "Repairing",
        Stage::Drawing => "Drawing",
    }
}
