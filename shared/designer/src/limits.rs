//! How much a turn reads and keeps. Whatever is over a limit is trimmed, never refused.

pub const QUESTIONS: usize = 3;
pub const QUESTION_ROUNDS: u32 = 3;
pub const OPTIONS: usize = 4;

pub const COMPONENTS: usize = 24;
pub const CONNECTIONS: usize = 48;
pub const EDITS: usize = 48;
pub const FLOWS: usize = 6;
pub const DECISIONS: usize = 6;
pub const ALTERNATIVES: usize = 3;
pub const ASSUMPTIONS: usize = 8;

pub const CORE_FEATURES: usize = 12;
pub const OPEN_QUESTIONS: usize = 6;
pub const BRIEF_ITEMS: usize = 8;

/// What a designer is shown.
pub mod shown {
    pub const MESSAGES: usize = 12;
    pub const COMPONENTS: usize = 300;
    pub const CONNECTIONS: usize = 1_000;
    /// How many of the listed components come with their responsibilities.
    pub const DESCRIBED_COMPONENTS: usize = 60;
    /// Of all sections together, in characters. Past it, a section is shown by its title alone.
    pub const SECTION_CHARS: usize = 60_000;
    pub const FLOWS: usize = 24;
    pub const NOTES: usize = 10;
    pub const DECISIONS: usize = 40;
}

/// Lengths of text, in characters.
pub mod chars {
    /// Names, kickers, groups, connection labels and ids.
    pub const LABEL: usize = 120;
    /// Responsibilities, questions and the items of lists.
    pub const SENTENCE: usize = 500;
    /// Summaries, goals, flows and rationales.
    pub const PARAGRAPH: usize = 2_000;
    /// Replies, and earlier messages in a prompt.
    pub const MESSAGE: usize = 8_000;
}
