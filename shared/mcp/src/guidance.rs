//! The `design` prompt: the passages that guide Charrette's own designer.

use charrette_designer::instructions::{When, passages};
use rmcp::{
    ErrorData,
    model::{GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role},
};

const NAME: &str = "design";
const DESCRIPTION: &str =
    "Design or document a system in Charrette, as its own designer is told to";
const REQUEST: &str = "request";
const INTRODUCTION: &str = "Design with Charrette's tools. Read the room with read_design if there \
    is one, or scan the repository with import_design and read its code. Send your design to \
    propose_change, mend the problems and findings that come back, and give the user the link. \
    Apply the plan when they want it drawn.\n\nWhat follows is the guidance of Charrette's own \
    designer. Where it says ref, use the component's name. One exception: a system whose code you \
    have read gets its main flows, since the review takes loads and failures from them.\n";

pub fn prompt() -> Prompt {
    let request = PromptArgument::new(REQUEST).with_description("What to design or change");
    Prompt::new(NAME, Some(DESCRIPTION), Some(vec![request.with_required(false)]))
        .with_title("Design a system")
}

pub fn get(params: &GetPromptRequestParams) -> Result<GetPromptResult, ErrorData> {
    if params.name != NAME {
        return Err(ErrorData::invalid_params(format!("the only prompt is `{NAME}`"), None));
    }
    let mut text = guidance();
    let request = params.arguments.as_ref().and_then(|arguments| arguments.get(REQUEST)?.as_str());
    if let Some(request) = request.filter(|request| !request.trim().is_empty()) {
        text.push_str(&format!("\n## The request\n\n{request}"));
    }
    let message = PromptMessage::new_text(Role::User, text);
    Ok(GetPromptResult::new(vec![message]).with_description(DESCRIPTION))
}

fn guidance() -> String {
    let (mut parts, mut current) = (vec![INTRODUCTION], "");
    for passage in passages().iter().filter(|passage| passage.guidance) {
        let heading = match passage.when {
            None => "## Always\n",
            Some(When::Empty) => "## In an empty room\n",
            Some(_) => "## In a room that holds a design\n",
        };
        if heading != current {
            parts.push(heading);
            current = heading;
        }
        parts.push(&passage.text);
    }
    parts.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guidance_is_how_to_design_and_not_how_to_answer_the_agent() {
        let text = guidance();
        for words in ["Propose the design", "what is hardest here", "Reuse what is there"] {
            assert!(text.contains(words), "{words}");
        }
        for words in ["JSON", "settings.", "by_person"] {
            assert!(!text.contains(words), "{words}");
        }
    }
}
