//! How much a turn reads and keeps. What a designer writes over a limit is trimmed, never refused.

pub const QUESTIONS: usize = 3;
pub const QUESTION_ROUNDS: u32 = 3;
pub const OPTIONS: usize = 4;

/// The defaults of the caps on one plan, which are settings.
pub const COMPONENTS: usize = 24;
pub const CONNECTIONS: usize = 48;

/// Four for each component of the largest room that a designer is shown whole.
pub const EDITS: usize = 1_200;
pub const GROUPS: usize = 300;
pub const FLOWS: usize = 16;
pub const STEPS: usize = 40;
pub const DECISIONS: usize = 16;
pub const ALTERNATIVES: usize = 6;
pub const SECTIONS: usize = 16;
pub const ASSUMPTIONS: usize = 24;

pub const CORE_FEATURES: usize = 12;
pub const OPEN_QUESTIONS: usize = 6;
pub const CONSTRAINTS: usize = 24;
pub const BRIEF_ITEMS: usize = 8;

/// What a caller's own plan may hold. One that is over any of these is refused.
pub mod proposal {
    pub const COMPONENTS: usize = 300;
    pub const CONNECTIONS: usize = 1_200;
    /// Of flows, of decisions, of sections and of assumptions.
    pub const PARTS: usize = 100;
    /// Of one flow.
    pub const STEPS: usize = 200;
    pub const ALL_STEPS: usize = 2_000;
}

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
    pub const FINDINGS: usize = 12;
    pub const LOADS: usize = 24;
    pub const FAILURES: usize = 5;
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
    pub const SECTION: usize = 20_000;
}
