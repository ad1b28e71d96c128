//! Runs commands on a tape of bytes. Cells wrap around, and the end of the input reads as 0.

use std::io::{self, Read, Write};

use crate::parser::Command;

const CELLS: usize = 1 << 20;

pub struct Machine<'a> {
    tape: Vec<u8>,
    head: usize,
    input: &'a mut dyn Read,
    out: &'a mut dyn Write,
}

/// Why a program did not reach its end.
pub enum Stop {
    OffTape(lox::Error),
    Input(io::Error),
    Output(io::Error),
}

impl<'a> Machine<'a> {
    pub fn new(input: &'a mut dyn Read, out: &'a mut dyn Write) -> Self {
        Self { tape: vec![0; CELLS], head: 0, input, out }
    }

    pub fn run(&mut self, commands: &[Command]) -> Result<(), Stop> {
        for command in commands {
            match command {
                Command::Loop(body) => {
                    while self.tape[self.head] != 0 {
                        self.run(body)?;
                    }
                }
                _ => self.step(command)?,
            }
        }
        Ok(())
    }

    /// Runs any command but a loop. Being apart, it keeps the frames of nested loops small.
    fn step(&mut self, command: &Command) -> Result<(), Stop> {
        let cell = &mut self.tape[self.head];
        match command {
            Command::Right(place) if self.head + 1 == CELLS => {
                return Err(Stop::OffTape(place.error(&format!("the tape has {CELLS} cells"))));
            }
            Command::Left(place) if self.head == 0 => {
                return Err(Stop::OffTape(place.error("there is no cell left of the first")));
            }
            Command::Right(_) => self.head += 1,
            Command::Left(_) => self.head -= 1,
            Command::Increment => *cell = cell.wrapping_add(1),
            Command::Decrement => *cell = cell.wrapping_sub(1),
            Command::Write => self.out.write_all(&[*cell]).map_err(Stop::Output)?,
            Command::Read => {
                self.out.flush().map_err(Stop::Output)?;
                *cell = 0;
                let mut target = std::slice::from_mut(cell);
                io::copy(&mut self.input.take(1), &mut target).map_err(Stop::Input)?;
            }
            Command::Loop(_) => {}
        }
        Ok(())
    }
}
