//! The losses of a run as an SVG picture.

use crate::measurement::Measurement;

const PANEL: (f64, f64) = (340.0, 220.0);
const MARGIN: f64 = 60.0;
const CURVES: [(&str, &str); 2] = [("training", "#9aa5b1"), ("held out", "#c2410c")];

pub fn losses(history: &[Measurement]) -> String {
    let (width, height) = (2.0 * PANEL.0 + 3.0 * MARGIN, PANEL.1 + 2.0 * MARGIN);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
{}{}</svg>
"#,
        panel(history, 0, "Value loss"),
        panel(history, 1, "Policy loss")
    )
}

fn panel(history: &[Measurement], head: usize, title: &str) -> String {
    let (width, height) = PANEL;
    let losses = |at: &Measurement| [at.training[head], at.held_out[head]];
    let least = history.iter().flat_map(losses).fold(f64::MAX, f64::min);
    // The first training loss includes the untrained model, and would flatten the rest.
    let shown = history.iter().flat_map(losses).skip(1);
    let most = shown.fold(least + 1e-4, f64::max);
    let epochs = history.last().map_or(1.0, |last| last.epochs);
    let left = MARGIN + head as f64 * (width + MARGIN);
    let below = height + 18.0;
    let mut svg = format!(
        r#"<g transform="translate({left} {MARGIN})">
<text y="-14" font-size="15">{title}, nats</text>
<rect width="{width}" height="{height}" fill="none" stroke="silver"/>
<g text-anchor="end"><text x="-6" y="10">{most:.4}</text><text x="-6" y="{height}">{least:.4}</text>
<text x="{width}" y="{below}">{epochs:.1} epochs</text></g><text y="{below}">0</text>
"#
    );
    for (curve, (name, colour)) in CURVES.into_iter().enumerate() {
        let point = |at: &Measurement| {
            let rise = ((losses(at)[curve] - least) / (most - least)).min(1.0);
            format!(
                "{:.1},{:.1} ",
                width * at.epochs / epochs,
                height * (1.0 - rise)
            )
        };
        let points: String = history.iter().map(point).collect();
        let (x, y) = (width - 70.0, 20 + 16 * curve);
        svg += &format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>
<text x="{x}" y="{y}" fill="{colour}">{name}</text>
"#
        );
    }
    svg + "</g>\n"
}
