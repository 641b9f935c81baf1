//! A table for a terminal, a spreadsheet or a page.

use crate::columns::columns;
use crate::page::element;
use std::io::{self, Write};

pub struct Sheet {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The columns of numbers. All others are text, which may have come from a file.
    pub numbers: std::ops::Range<usize>,
}

impl Sheet {
    /// Every column after the first number is flush right.
    pub fn to_text(&self) -> String {
        let plain = |row: &Vec<String>| {
            row.iter().map(|it| it.replace(char::is_control, "\u{FFFD}")).collect()
        };
        let rows: Vec<_> = [&self.head].into_iter().chain(&self.rows).map(plain).collect();
        columns(&rows, self.numbers.start)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Without the mark, Excel reads the system's code page.
        out.write_all(crate::lines::BOM)?;
        let mut csv =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        for row in [&self.head].into_iter().chain(&self.rows) {
            csv.write_record(row.iter().enumerate().map(|(column, cell)| {
                let is_formula = !self.numbers.contains(&column)
                    && cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
                if is_formula { format!("'{cell}") } else { cell.clone() }
            }))?;
        }
        out.write_all(&csv.into_inner().map_err(|failure| failure.into_error())?)
    }

    pub fn to_html(&self) -> String {
        let row = |tag: &str, cells: &[String]| {
            let cell = |(column, text): (usize, &String)| match self.numbers.contains(&column) {
                true => element(&format!("{tag} class=\"number\""), text),
                false => element(tag, text),
            };
            format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let rows: String = self.rows.iter().map(|it| row("td", it)).collect();
        format!("<div class=\"sheet\"><table>{}{rows}</table></div>\n", row("th", &self.head))
    }
}
