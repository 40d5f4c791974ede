//! Spring's property files, in YAML or as `name=value` lines.

use std::rc::Rc;

use crate::{
    context::{Context, ITEM_BYTES, Result},
    deployment::Setting,
    files::File,
    system::Place,
    yaml::{self, Duplicates, Node, Value},
};

pub struct Property {
    pub setting: Setting,
    /// The profiles in which it holds. Empty for all.
    pub profile: Rc<str>,
}

/// The same for `spring.data-source.url` and `SPRING_DATASOURCE_URL`, as it is to Spring.
pub fn relaxed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// `profile` is the one in the file's name. A document may name its own.
pub fn read(file: File, profile: &str, cx: &mut Context) -> Result<Vec<Property>> {
    let mut documents = Vec::new();
    if file.extension() == "properties" {
        documents.push(lines(file, cx)?);
    } else {
        // Maven fills in `@project.name@` before Spring reads it, and YAML reserves the `@`.
        let text = cx.text(file)?.replace(": @", ": $@");
        let file = File { content: text.as_bytes(), ..file };
        for document in yaml::documents(file, Duplicates::LastWins, |_| true, cx)? {
            let mut settings = Vec::new();
            flatten("", &document, &mut settings, cx)?;
            documents.push(settings);
        }
    }
    let mut properties = Vec::new();
    for settings in documents {
        let names_profile = |setting: &&Setting| {
            matches!(&*relaxed(&setting.name), "springprofiles" | "springconfigactivateonprofile")
        };
        let own = settings.iter().find(names_profile).map(|it| it.value.clone());
        let profile = own.unwrap_or_else(|| profile.into());
        cx.spend(settings.len() * profile.len())?;
        properties.extend(
            settings.into_iter().map(|setting| Property { setting, profile: profile.clone() }),
        );
    }
    Ok(properties)
}

fn lines(file: File, cx: &mut Context) -> Result<Vec<Setting>> {
    let (top, mut settings) = (Place::new(file.path, 0), Vec::new());
    for (line, text) in (1..).zip(cx.text(file)?.lines()) {
        cx.spend(2 * ITEM_BYTES + text.len())?;
        let entry =
            text.trim().split_once(['=', ':']).filter(|(name, _)| !name.starts_with(['#', '!']));
        if let Some((name, value)) = entry {
            let place = Place { line, ..top.clone() };
            settings.push(Setting::new(name.trim(), value.trim().replace('\\', ""), &place));
        }
    }
    Ok(settings)
}

/// Adds each scalar under its path, such as `a.b[0]`.
pub fn flatten(
    name: &str,
    node: &Node,
    settings: &mut Vec<Setting>,
    cx: &mut Context,
) -> Result<()> {
    cx.spend(ITEM_BYTES + name.len())?;
    let dot = if name.is_empty() { "" } else { "." };
    match &node.value {
        Value::Null => {}
        Value::Text(value) => settings.push(Setting::new(name, value.clone(), &node.place)),
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                flatten(&format!("{name}[{index}]"), item, settings, cx)?;
            }
        }
        Value::Map(_) => {
            for (key, value) in node.entries() {
                flatten(&format!("{name}{dot}{key}"), value, settings, cx)?;
            }
        }
    }
    Ok(())
}
