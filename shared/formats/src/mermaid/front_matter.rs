//! The YAML before a diagram.

/// The lines that give a diagram its title, or nothing if the title is blank.
pub fn write(title: &str) -> String {
    if title.trim().is_empty() {
        return String::new();
    }
    format!("---\ntitle: {}\n---\n", yaml_string(title))
}

/// A double-quoted YAML string with nothing in it that Mermaid's clean-up would rewrite.
fn yaml_string(text: &str) -> String {
    let escape = |character: char| match u32::from(character) {
        _ if character.is_alphanumeric() || " .,:;!?'()/&+-_".contains(character) => {
            character.to_string()
        }
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
