//! Draws the inputs of ordinary size as an SVG bar chart: a panel for each workload, and in it
//! each contender's mean speed. Every panel has its own scale, so every bar bears its figure.

use contest::{Contender, Task};

use crate::inputs::Size;
use crate::measure::Case;
use crate::summary::geometric_mean;

const COLUMN_WIDTH: usize = 430;
const LABEL_WIDTH: usize = 150;
const LONGEST_BAR: f64 = 215.0;
const LINE_HEIGHT: usize = 17;

pub fn draw(cases: &[Case]) -> String {
    let shown = |case: &&Case| case.size == Size::Ordinary && case.task != Task::Prelexed;
    let cases: Vec<_> = cases.iter().filter(shown).collect();
    let mut heights = [3 * LINE_HEIGHT; 2];
    let mut panels = String::new();
    for workload in cases.chunk_by(|a, b| (a.language, a.task) == (b.language, b.task)) {
        let column = usize::from(heights[1] < heights[0]);
        let (x, y) = (column * COLUMN_WIDTH + 10, heights[column]);
        let speeds = speeds(workload);
        let panel = panel(workload[0], &speeds);
        panels += &format!("<g transform='translate({x} {y})'>\n{panel}</g>\n");
        heights[column] += (speeds.len() + 2) * LINE_HEIGHT;
    }
    let (width, height) = (2 * COLUMN_WIDTH, heights[0].max(heights[1]));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         font-family='sans-serif' font-size='12' fill='#222'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='10' y='22' font-size='14'>MB/s, mean over the inputs; longer is faster</text>\n\
         {panels}</svg>\n"
    )
}

/// Each contender's mean MB/s, fastest first.
fn speeds(workload: &[&Case]) -> Vec<(Contender, f64)> {
    let mean = |contender| {
        let speed = |case: &&Case| Some(case.bytes as f64 / case.score(contender)?.seconds / 1e6);
        let speeds: Vec<_> = workload.iter().filter_map(speed).collect();
        Some((contender, geometric_mean(&speeds)?))
    };
    let mut speeds: Vec<_> =
        workload[0].scores.iter().filter_map(|score| mean(score.contender)).collect();
    speeds.sort_by(|a, b| b.1.total_cmp(&a.1));
    speeds
}

fn panel(case: &Case, speeds: &[(Contender, f64)]) -> String {
    let (language, task) = (case.language.name(), case.task.name());
    let mut panel = format!("<text font-weight='bold'>{language}/{task}</text>\n");
    for (index, &(contender, speed)) in speeds.iter().enumerate() {
        let (name, y) = (contender.name(), (index + 1) * LINE_HEIGHT);
        let length = LONGEST_BAR * speed / speeds[0].1;
        let colour = if contender <= Contender::LoxCommand { "#e0603a" } else { "#9aa5b1" };
        panel += &format!(
            "<g transform='translate({LABEL_WIDTH} {y})'>\
             <text x='-6' text-anchor='end'>{name}</text>\
             <rect y='-10' width='{length:.1}' height='12' fill='{colour}'/>\
             <text x='{length:.1}' dx='4'>{speed:.0}</text></g>\n"
        );
    }
    panel
}
