//! Input that would take unbounded time, memory or stack.

use super::*;

fn assert_warns(system: &System, words: &str) {
    assert!(
        warnings(system).iter().any(|it| it.contains(words)),
        "{words}: {:?}",
        warnings(system)
    );
}

/// A queue whose name is the last of a chain of locals, in which `@` is the one before.
fn chain(length: usize, first: &str, next: &str) -> System {
    let local =
        |index| format!("l{index} = {}\n", next.replace('@', &format!("local.l{}", index - 1)));
    let locals: String = (1..=length).map(local).collect();
    scan_one(&format!(
        "locals {{\nl0 = {first}\n{locals}}}\nresource \"aws_sqs_queue\" \"q\" {{ name = local.l{length} }}"
    ))
}

#[test]
fn deep_nesting_is_refused() {
    for opening in
        ["[", "(", "{a=", "f(", "!", "-", "1+", "a?b:", "a[", "\"${", "<<E\n${", "\"%{if a}${"]
    {
        assert_warns(&scan_one(&format!("a = {}", opening.repeat(50_000))), "nested over 64");
    }
    assert_warns(&scan_one(&"a {\n".repeat(50_000)), "nested over 64");
}

#[test]
fn long_cyclic_or_doubling_locals_are_left_unknown() {
    for (system, words) in [
        (chain(3, "local.l3", "@"), "depends on itself"),
        (chain(5_000, "1", "@"), "too large or deep"),
        (chain(500, "1", "[for x in [1] : { a = try(\"a${@}\") }]"), "too large or deep"),
        (chain(100, "1", "[@, @]"), "too large or deep"),
        (chain(25, "\"a\"", "\"${@}${@}\""), "too large or deep"),
    ] {
        assert_eq!(keys(&system), ["aws_sqs_queue.q"]);
        assert_warns(&system, words);
    }
}

#[test]
fn nested_loops_are_stopped() {
    let system = chain(
        1,
        "[1, 2, 3, 4, 5, 6, 7, 8]",
        &format!("{}1{}", "[for x in @ : ".repeat(20), "]".repeat(20)),
    );
    assert_warns(&system, "too much to read");
    assert!(!warnings(&system).concat().contains("Nothing that runs"));
}

#[test]
fn a_recursive_module_is_drawn_once() {
    let system =
        scan_one("module \"again\" { source = \"./\" }\nresource \"aws_sqs_queue\" \"q\" {}");
    assert_eq!(keys(&system), ["aws_sqs_queue.q"]);
    assert_warns(&system, "calls itself");
}

#[test]
fn modules_that_multiply_are_stopped() {
    let call =
        |level: usize| format!("module \"m\" {{\nsource = \"../m{}\"\ncount = 1e9\n}}", level + 1);
    let files: Vec<_> = (0..12).map(|level| (format!("m{level}/main.tf"), call(level))).collect();
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    assert_warns(&scan(&files), "too much to read");
}

#[test]
fn mutated_files_give_a_sound_system_and_no_value() {
    let pieces = [
        "${",
        "%{",
        "}",
        "{",
        "[",
        "]",
        "\"",
        "\\",
        "<<E\n",
        "...",
        ".*",
        "é",
        "\u{F0003}",
        "\n",
        "/*",
        "?",
    ];
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..600 {
        let source = [clouds::AWS, clouds::GOOGLE, clouds::AZURE][random.usize(..3)];
        let mut words: Vec<_> = source.split_inclusive([' ', '.', '\n', '"']).collect();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
            match random.u8(..4) {
                0 => words.insert(at, pieces[random.usize(..pieces.len())]),
                1 => words[at] = "",
                _ => words[at] = words[other],
            }
        }
        let text = words.concat();
        let system = scan_one(&text);
        let keys = keys(&system);
        for link in &system.links {
            assert!(keys.contains(&&*link.from) && keys.contains(&&*link.to), "{text}");
            assert!(link.from != link.to && link.place.line > 0, "{text}");
        }
        assert!(!warnings(&system).concat().contains("s3cr3t"), "{text}");
    }
}
