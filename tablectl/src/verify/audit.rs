//! One file through the module's auditor.

use crate::module::{Auditor, Records};
use crate::record_file::{RawLine, RecordFile};
use crate::rounds::Seal;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Pin<'a> {
    pub hash: &'a str,
    pub may_grow: bool,
}

pub struct Verdict {
    pub file: String,
    /// The module's, of the lines before any fault.
    pub counts: Value,
    pub last_hash: Option<String>,
    pub pinned: Option<u64>,
    pub is_lone: bool,
    pub error: Option<String>,
}

impl Verdict {
    pub fn to_json(&self) -> Value {
        let mut fields = self.counts.clone();
        fields["file"] = self.file.as_str().into();
        fields["last_hash"] = self.last_hash.as_deref().into();
        fields["chain_checked"] = (!self.is_lone).into();
        fields["error"] = self.error.as_deref().into();
        fields
    }
}

pub struct Audit<'a> {
    records: Records,
    auditor: Auditor,
    pin: Option<Pin<'a>>,
    /// The line and the hash of the last sound record.
    last: Option<(u64, String)>,
    /// The line that has the pinned hash.
    pinned: Option<u64>,
    /// The file has one record, which may have been cut from anywhere.
    is_lone: bool,
}

impl<'a> Audit<'a> {
    pub fn new(records: Records, pin: Option<Pin<'a>>) -> Result<Self> {
        Ok(Self {
            records,
            auditor: records.auditor()?,
            pin,
            last: None,
            pinned: None,
            is_lone: false,
        })
    }

    /// Stops at the first fault. `note_hash` is told each sound line's.
    pub fn read_file(
        &mut self,
        file: &mut RecordFile<'_>,
        note_hash: &mut dyn FnMut(&str),
    ) -> Result<()> {
        let RawLine { number, bytes, is_ended } = file.next_line()?.context("the file is empty")?;
        // The next line takes the file's buffer.
        let kept = bytes.to_vec();
        let first = RawLine { number, bytes: &kept, is_ended };
        let second = file.next_line();
        self.is_lone = matches!(second, Ok(None));
        note_hash(self.read_line(&first)?);
        let mut next = second?;
        while let Some(line) = next {
            note_hash(self.read_line(&line)?);
            next = file.next_line()?;
        }
        self.check_pin()
    }

    pub fn verdict(self, file: &str, read: Result<()>) -> Result<Verdict> {
        Ok(Verdict {
            file: file.to_owned(),
            counts: self.auditor.describe()?,
            last_hash: self.last.map(|(_, hash)| hash),
            pinned: self.pinned,
            is_lone: self.is_lone,
            error: read.err().map(|cause| format!("{cause:#}")),
        })
    }

    /// Returns its hash.
    fn read_line(&mut self, line: &RawLine<'_>) -> Result<&str> {
        self.audit_line(line).map_err(|cause| locate(line, &cause))?;
        let seal = Seal::of(line.bytes).context("the module passed a line without hashes")?;
        let hash = str::from_utf8(&seal.hash)?;
        if self.pin.is_some_and(|pin| pin.hash == hash) {
            self.pinned = Some(line.number);
        }
        Ok(&self.last.insert((line.number, hash.to_owned())).1)
    }

    fn audit_line(&mut self, line: &RawLine<'_>) -> Result<()> {
        ensure!(
            !line.bytes.contains(&b'\r'),
            "it has a carriage return (CR); lines end in LF or CRLF"
        );
        ensure!(
            line.is_ended || self.records.check_seal(line.bytes).is_ok(),
            "the last line is torn: it has {} bytes and no line end, as after a crash or a cut copy",
            line.bytes.len()
        );
        if self.is_lone {
            return Ok(self.records.audit_alone(&mut self.auditor, line.bytes)?);
        }
        Ok(self.auditor.audit(line.bytes)?)
    }

    fn check_pin(&self) -> Result<()> {
        let Some(pin) = self.pin else { return Ok(()) };
        match (self.pinned, &self.last) {
            (None, _) => bail!(
                "no line has the pinned hash: the end was cut off, the file was rewritten, \
                 or the hash is another file's"
            ),
            (Some(line), &Some((last, _))) if line != last && !pin.may_grow => bail!(
                "the pinned hash is that of line {line}, and the file goes on to line {last}; \
                 if it is still being written, pass --growing"
            ),
            _ => Ok(()),
        }
    }
}

fn locate(line: &RawLine<'_>, cause: &anyhow::Error) -> anyhow::Error {
    let (number, cause) = (line.number, cause.to_string());
    match line.hex_field("round").filter(|round| !cause.contains(round)) {
        Some(round) => anyhow!("line {number}: round {round}: {cause}"),
        None => anyhow!("line {number}: {cause}"),
    }
}

#[test]
fn every_changed_byte_is_caught_on_its_line() {
    use crate::frame::Frame;
    use crate::module::{Level, Module, Room, Table, Terms};

    let module = Module::find().unwrap();
    let records = module.records().unwrap();
    let room = Room::open(module, br#"{"game":"tenhalf"}"#, Terms::default()).unwrap();
    let mut frame = Frame::new(vec![Some(Level::Easy)], 1000);
    frame.records = Some(Vec::new());
    let mut table = Table::new(&room, frame).unwrap();
    for round in 0..2 {
        table.start_round(None, round).unwrap();
        while table.host().playing {
            table.skip_to_timer().unwrap();
        }
    }
    let [first, mut second] = table.host().records.take().unwrap().try_into().unwrap();
    records.link(&mut second, &first).unwrap();
    let sound = [&first[..], b"\n", &second, b"\n"].concat();

    let verify = |bytes: Vec<u8>| {
        let mut file = RecordFile::new(&bytes[..]).unwrap();
        Audit::new(records, None).unwrap().read_file(&mut file, &mut |_| ())
    };
    let cut_out = [&second[..], b"\n"].concat();
    for (sound, first_end) in [(sound, first.len()), (cut_out, second.len())] {
        verify(sound.clone()).unwrap();
        // The second flip changes a letter's case, which a lax reader of hex would miss.
        for (index, flip) in (0..sound.len()).flat_map(|index| [(index, 1), (index, 0x20)]) {
            let mut bytes = sound.clone();
            bytes[index] ^= flip;
            let cause = format!("{:#}", verify(bytes).unwrap_err());
            let line = 1 + usize::from(index > first_end);
            assert!(cause.starts_with(&format!("line {line}: ")), "{index}: {cause}");
        }
    }
}
