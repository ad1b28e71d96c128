//! A shallow parse allocates nothing, and a long one no more than a short one.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::nested::{direct, tables};

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: both calls are passed on as they are.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn shallow_input_needs_no_heap() {
    let (live, input) = (&Cell::new(0), "1 + (2 + (3)) + if 1 2 3 4 5 then 6;\n".repeat(1000));
    let before = ALLOCATIONS.get();
    assert_eq!(direct::Parser::tokens(&input).count(), 19_000);
    assert_eq!(direct::Parser::new(live).parse(&input).unwrap(), 1000);
    assert_eq!(
        direct::Parser::new(live).parse_tokens(direct::Parser::tokens(&input)).unwrap(),
        1000
    );
    assert_eq!(tables::Parser::new(live).parse(&input).unwrap(), 1000);
    assert_eq!(ALLOCATIONS.get(), before);
}
