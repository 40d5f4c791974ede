//! What a model is told: the passages that apply to a call.

use charrette_designer::{
    Context,
    instructions::{Passage, Step, passages},
};

pub fn instructions(step: Step, context: &Context) -> String {
    let applies = |passage: &&Passage| {
        passage.steps.contains(&step) && passage.when.is_none_or(|when| when.holds(context))
    };
    let passages = passages().iter().filter(applies);
    passages.map(|passage| passage.text.as_str()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::{super::schema, *};

    fn context(has_canvas: bool, allow_edits: bool, has_plan: bool) -> Context {
        let undrawn_plan = has_plan.then(Default::default);
        let mut context = Context { allow_edits, undrawn_plan, ..Default::default() };
        context.room.components.extend(has_canvas.then(Default::default));
        context
    }

    #[test]
    fn every_call_of_a_step_begins_with_the_same_text() {
        let (steps, both) = ([Step::Analyze, Step::Plan, Step::Repair], [false, true]);
        for (step, canvas, edits, plan) in iproduct!(steps, both, both, both) {
            let always = |p: &&Passage| p.steps.contains(&step) && p.when.is_none();
            let constant = passages().iter().filter(always).map(|p| &p.text).join("\n");
            assert!(instructions(step, &context(canvas, edits, plan)).starts_with(&constant));
        }
    }

    #[test]
    fn the_fixed_part_of_a_plan_call_is_under_2000_tokens() {
        const BYTES_PER_TOKEN: usize = 4;
        for (canvas, edits, plan) in iproduct!([false, true], [false, true], [false, true]) {
            let text = instructions(Step::Plan, &context(canvas, edits, plan));
            let tokens = (text.len() + schema::PLAN.portable.len()) / BYTES_PER_TOKEN;
            assert!(tokens < 2_000, "{tokens}");
        }
    }

    #[test]
    fn a_model_hears_of_the_connection_limit_only_when_there_is_one() {
        for (step, limit) in iproduct!([Step::Plan, Step::Repair], [None, Some(4)]) {
            let context = Context { max_connections: limit, ..context(true, true, true) };
            assert_eq!(instructions(step, &context).contains("max_connections"), limit.is_some());
        }
    }

    #[test]
    fn a_rule_is_sent_only_where_it_can_apply() {
        for (canvas, edits, plan) in iproduct!([false, true], [false, true], [false, true]) {
            let context = context(canvas, edits, plan);
            let says = |step, words| instructions(step, &context).contains(words);
            assert_eq!(says(Step::Analyze, "even mixed with additions"), canvas && !edits);
            assert_eq!(says(Step::Analyze, "is generate"), plan);
            assert_eq!(says(Step::Plan, "replaces the undrawn plan"), plan);
            assert_eq!(says(Step::Plan, "what is hardest here"), !canvas);
            for step in [Step::Plan, Step::Repair] {
                assert_eq!(says(step, "by their refs"), canvas);
                assert_eq!(says(step, "Edits are allowed"), canvas && edits);
            }
        }
    }
}
