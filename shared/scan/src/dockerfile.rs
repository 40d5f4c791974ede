//! What a Dockerfile says of its image.

use crate::{
    context::{Context, ITEM_BYTES, Result},
    deployment::Setting,
    files::File,
    system::Place,
    variables::{Syntax, Variables},
};

#[derive(Default)]
pub struct Dockerfile {
    /// The last one that the catalogue knows: the final stage is often a bare system, and an
    /// earlier one shows the language.
    pub base_image: String,
    /// What `ENV` sets.
    pub defaults: Variables,
    /// The paths that the final stage copies from the build's folder.
    pub copied: Vec<String>,
}

impl Dockerfile {
    pub fn read(file: File, cx: &mut Context) -> Result<Self> {
        let (mut found, mut arguments) = (Self::default(), Variables::default());
        let (mut instruction, mut continues) = (String::new(), false);
        for (line, text) in (1..).zip(cx.text(file)?.lines()) {
            let mut words =
                text.split_whitespace().filter(|it| *it != "\\" && !it.starts_with("--"));
            if !continues {
                instruction = words.next().unwrap_or_default().to_ascii_uppercase();
            }
            continues = text.trim_end().ends_with('\\');
            let place = || Place::new(file.path, line);
            match &*instruction {
                "ENV" => assign(words, &place(), &mut found.defaults, cx)?,
                "ARG" => assign(words, &place(), &mut arguments, cx)?,
                "FROM" => {
                    let image =
                        arguments.expand(words.next().unwrap_or_default(), Syntax::Shell, cx)?;
                    if charrette_catalogue::image(&image).is_some() || found.base_image.is_empty() {
                        found.base_image = image;
                    }
                    found.copied.clear();
                }
                "COPY" | "ADD" if !text.contains("--from") => {
                    words.next_back();
                    for path in words {
                        cx.spend(ITEM_BYTES)?;
                        found.copied.push(path.trim_matches(['[', '"', ',']).to_owned());
                    }
                }
                _ => {}
            }
        }
        Ok(found)
    }
}

/// Reads `A=1 B=2`, or the older `A 1`.
fn assign<'a>(
    mut words: impl Iterator<Item = &'a str>,
    place: &Place,
    variables: &mut Variables,
    cx: &mut Context,
) -> Result<()> {
    while let Some(word) = words.next() {
        let (name, value) =
            word.split_once('=').unwrap_or_else(|| (word, words.next().unwrap_or_default()));
        variables.insert(Setting::new(name, value.trim_matches(['"', '\'']), place), cx)?;
    }
    Ok(())
}
