//! Writes random text from weighted templates.
//!
//! In a template, `` `name` `` stands for a random choice from that rule, `→` and `←` change the
//! indentation of the lines that follow, and all else stands for itself.

use fastrand::Rng;

/// A name, and its templates with their weights. The first template must not be recursive.
pub type Rule = (&'static str, &'static [(u32, &'static str)]);

/// From this depth on every rule takes its first template, so that the text ends.
const DEPTH_LIMIT: usize = 24;

/// Repeats the first rule until there are `bytes` bytes.
pub fn text(rules: &[Rule], seed: u64, bytes: usize) -> String {
    let mut writer = Writer { rules, rng: Rng::with_seed(seed), text: String::new(), indent: 0 };
    while writer.text.len() < bytes {
        writer.rule(rules[0].0, 0);
    }
    writer.text
}

struct Writer<'r> {
    rules: &'r [Rule],
    rng: Rng,
    text: String,
    indent: usize,
}

impl Writer<'_> {
    fn rule(&mut self, name: &str, depth: usize) {
        match self.rules.iter().find(|rule| rule.0 == name) {
            Some((_, templates)) => {
                let template = self.choose(templates, depth);
                for (index, part) in template.split('`').enumerate() {
                    if index % 2 == 0 { self.literal(part) } else { self.rule(part, depth + 1) }
                }
            }
            None => self.built_in(name),
        }
    }

    fn choose(&mut self, templates: &[(u32, &'static str)], depth: usize) -> &'static str {
        let total: u32 = templates.iter().map(|(weight, _)| weight).sum();
        let drawn = if depth < DEPTH_LIMIT { self.rng.u32(..total) } else { 0 };
        let mut passed = 0;
        let chosen = templates.iter().find(|(weight, _)| {
            passed += weight;
            drawn < passed
        });
        chosen.expect("the draw is below the total").1
    }

    fn literal(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '→' => self.indent += 1,
                '←' => self.indent -= 1,
                '\n' => self.text += &format!("\n{}", "    ".repeat(self.indent)),
                _ => self.text.push(character),
            }
        }
    }

    /// `integer`, `word`, or a range of characters such as `a-z`, of which it writes two to nine.
    fn built_in(&mut self, name: &str) {
        match (name, &*name.chars().collect::<Vec<_>>()) {
            ("integer", _) => {
                let limit = 10_u32.pow(self.rng.u32(1..=4));
                self.text += &self.rng.u32(..limit).to_string();
            }
            ("word", _) => {
                let words = WORDS.split(' ').collect::<Vec<_>>();
                self.text += words[self.rng.usize(..words.len())];
            }
            (_, &[first, '-', last]) => {
                for _ in 0..self.rng.usize(2..=9) {
                    self.text.push(self.rng.char(first..=last));
                }
            }
            _ => panic!("the templates have no rule `{name}`"),
        }
    }
}

/// No word is a keyword of any language here, but many start like one.
const WORDS: &str = "i j k n x y id name item node total amount price status result options \
    buffer format line message parent path size source target title user width ending forward \
    iffy letter locale nothing origin returned selector thence whiled account address created";
