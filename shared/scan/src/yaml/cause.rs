//! Syntax errors in the words of the person who typed the file.

use granit_parser::ErrorKind;

/// What is wrong with a line of YAML, and what usually mends it. It quotes nothing but punctuation.
pub fn cause(error: &ErrorKind) -> String {
    use ErrorKind::*;

    let cause = match error {
        ExpectedBlockMappingKey => {
            "a `key: value` in line with the keys above was expected; check the indentation, and \
             put quotes around a value that starts with a bracket"
        }
        ExpectedBlockSequenceEntry => {
            "this line is in a list but does not start with `- `; check its indentation"
        }
        InvalidIndentation
        | InvalidBlockScalarIndent
        | InvalidFlowScalarIndent
        | InvalidQuotedScalarIndent => "this line is not indented far enough",
        TabNotAllowed
        | TabInBlockIndentation
        | TabInIndentation
        | TabInPlainScalar
        | TabAtBlockScalarStart => "a tab is used to indent; YAML needs spaces",

        SimpleKeyExpected | InvalidSimpleKey | InvalidMappingValueWhitespace => {
            "a key needs a colon and a space after it"
        }
        FlowMappingValueAdjacentCollection => "a space is missing after a colon",
        MappingValueNotAllowed | MappingKeyNotAllowed => {
            "a key cannot start here; check this line's indentation and the colon and space on \
             the line above, and put quotes around a value that holds `: `"
        }
        BlockSequenceEntryNotAllowed => "a list item must start on a line of its own",
        InvalidBlockEntryWhitespace => "a space is missing after `-`",

        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => "a quote is never closed",
        InvalidTrailingSingleQuotedScalar => {
            "text follows a closing quote; look for a quote left open above, a missing comma, or \
             a `'` inside single quotes, which is written twice"
        }
        InvalidTrailingDoubleQuotedScalar => {
            "text follows a closing quote; look for a quote left open above, a missing comma, or \
             a `\"` inside double quotes, which is written `\\\"`"
        }
        UnknownQuotedScalarEscape
        | InvalidQuotedScalarHexEscape
        | InvalidUnicodeEscape
        | InvalidLowSurrogateHexEscape
        | InvalidLowSurrogate
        | MissingLowSurrogate
        | UnpairedLowSurrogate => {
            "a backslash inside double quotes starts no valid escape; write it twice, or use \
             single quotes"
        }

        UnclosedFlowCollection { open } => return format!("a `{open}` is never closed"),
        MismatchedFlowCollectionEnd { open, close } => {
            return format!("a `{open}` is closed by a `{close}`");
        }
        MisplacedFlowCollectionEnd => "a closing bracket has no opening one",
        InvalidColonPlacement
        | ExpectedFlowMappingSeparator
        | ExpectedFlowSequenceSeparator
        | BlockEntryInFlowCollection => {
            "a comma or a closing bracket is missing, on this line or above it"
        }
        // Despite their names, the parser gives these wherever it finds no value.
        UnexpectedEofFlowSequence
        | UnexpectedEofFlowMapping
        | UnexpectedEofImplicitFlowMapping
        | UnexpectedEofBlockSequence
        | UnexpectedEofBlockMapping
        | ExpectedNodeContent => "a value is missing, or there is one comma too many",

        UnknownAnchor => {
            "a `*name` has no `&name` above it; check its spelling, or quote a value that starts with `*`"
        }
        UnexpectedCharacter { .. }
        | MissingAnchorOrAliasName
        | InvalidTagTerminator
        | InvalidGlobalTagCharacter
        | InvalidTagEscape
        | UndeclaredTagHandle
        | MissingTagUri
        | UnclosedVerbatimTag => {
            "a value starts with a character that YAML reserves; put quotes around it"
        }
        InvalidBlockScalarHeader | ZeroBlockScalarIndent => {
            "the text after `|` or `>` must start on the next line"
        }
        CommentNotSeparated => "a space is missing before `#`",
        CommentInterceptedScalar => "a comment interrupts a value that runs over several lines",
        ExpectedDocumentStart | InvalidDocumentEnd => {
            "this line is outside the document; check its indentation, or put `---` before it"
        }
        RecursionLimitExceeded => "the YAML is nested too deeply",
        // Directives and the like, whose users know the specification's words.
        _ => return format!("this is not valid YAML ({error})"),
    };
    cause.to_owned()
}
