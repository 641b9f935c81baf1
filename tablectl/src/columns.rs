//! Text in columns, by the width that a terminal gives it.

use console::{Alignment, measure_text_width, pad_str};

/// Lines up the rows' cells. The first `left` columns are flush left, and the rest flush right.
pub fn columns(rows: &[Vec<String>], left: usize) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| measure_text_width(cell)).max().unwrap_or(0)
    };
    let pad = |(column, cell): (usize, &String)| {
        let side = if column < left { Alignment::Left } else { Alignment::Right };
        format!("  {}", pad_str(cell, width(column), side, None))
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

#[test]
fn wide_characters_take_two_cells() {
    let rows = [["地主", "20"], ["Bot", "7"]].map(|row| row.map(String::from).to_vec());
    assert_eq!(columns(&rows, 1), "  地主  20\n  Bot    7");
}
