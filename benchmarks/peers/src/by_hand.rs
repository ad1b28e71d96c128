//! Plain recursive descent on bytes, in safe Rust, with no messages and no limit on depth.

use contest::{arithmetic, mix};

pub fn count(input: &str) -> Option<u64> {
    let mut cursor = Cursor { bytes: input.as_bytes(), position: 0 };
    let count = cursor.value()?;
    cursor.peek_token().is_none().then_some(count)
}

pub fn evaluate(input: &str) -> Option<u64> {
    let mut cursor = Cursor { bytes: input.as_bytes(), position: 0 };
    let mut total = 0;
    while cursor.peek_token().is_some() {
        total = mix(total, cursor.sum()?);
        cursor.expect(b';')?;
    }
    Some(total)
}

struct Cursor<'s> {
    bytes: &'s [u8],
    position: usize,
}

impl Cursor<'_> {
    fn value(&mut self) -> Option<u64> {
        match self.peek_token()? {
            b'[' => return self.list(b']', Self::value),
            b'{' => return self.list(b'}', Self::member),
            b'"' => self.string()?,
            b't' => self.word(b"true")?,
            b'f' => self.word(b"false")?,
            b'n' => self.word(b"null")?,
            _ => self.number()?,
        }
        Some(1)
    }

    fn member(&mut self) -> Option<u64> {
        self.string()?;
        self.expect(b':')?;
        self.value()
    }

    fn list(&mut self, close: u8, item: impl Fn(&mut Self) -> Option<u64>) -> Option<u64> {
        self.position += 1;
        let mut count = 1;
        if self.peek_token()? != close {
            count += item(self)?;
            while self.expect(b',').is_some() {
                count += item(self)?;
            }
        }
        self.expect(close).map(|()| count)
    }

    fn string(&mut self) -> Option<()> {
        self.expect(b'"')?;
        loop {
            self.skip(|byte| byte != b'"' && byte != b'\\' && byte >= 0x20);
            match self.bytes[self.position..] {
                [b'"', ..] => return self.word(b"\""),
                [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => {
                    self.position += 2;
                }
                [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => {
                    self.position += 6;
                }
                _ => return None,
            }
        }
    }

    fn number(&mut self) -> Option<()> {
        self.eat(b"-");
        if !self.eat(b"0") {
            self.digits()?;
        }
        if self.eat(b".") {
            self.digits()?;
        }
        if self.eat(b"eE") {
            self.eat(b"+-");
            self.digits()?;
        }
        Some(())
    }

    fn sum(&mut self) -> Option<u64> {
        let mut left = self.product()?;
        while let Some(operator @ (b'+' | b'-')) = self.peek_token() {
            self.position += 1;
            let right = self.product()?;
            left = match operator {
                b'+' => arithmetic::add(left, right),
                _ => arithmetic::subtract(left, right),
            };
        }
        Some(left)
    }

    fn product(&mut self) -> Option<u64> {
        let mut left = self.operand()?;
        while let Some(operator @ (b'*' | b'/')) = self.peek_token() {
            self.position += 1;
            let right = self.operand()?;
            left = match operator {
                b'*' => arithmetic::multiply(left, right),
                _ => arithmetic::divide(left, right),
            };
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<u64> {
        match self.peek_token()? {
            b'-' => {
                self.position += 1;
                self.operand().map(arithmetic::negate)
            }
            b'(' => {
                self.position += 1;
                let inside = self.sum()?;
                self.expect(b')').map(|()| inside)
            }
            _ => self.digits().map(arithmetic::number),
        }
    }

    fn digits(&mut self) -> Option<&[u8]> {
        let start = self.position;
        self.skip(|byte| byte.is_ascii_digit());
        (self.position > start).then(|| &self.bytes[start..self.position])
    }

    fn word(&mut self, word: &[u8]) -> Option<()> {
        self.bytes[self.position..].starts_with(word).then(|| self.position += word.len())
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.peek_token()? == byte).then(|| self.position += 1)
    }

    /// Takes the next byte if it is one of `choices`.
    fn eat<const N: usize>(&mut self, choices: &[u8; N]) -> bool {
        let found = self.peek().is_some_and(|byte| choices.contains(&byte));
        self.position += usize::from(found);
        found
    }

    fn peek_token(&mut self) -> Option<u8> {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        self.peek()
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.bytes[self.position..];
        self.position += rest.iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.position).copied()
    }
}
