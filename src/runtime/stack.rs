//! A stack that starts in a buffer of the caller's, so that a shallow parse allocates nothing.
//!
//! The buffer is sized in bytes rather than items, since a user's values can be of any size. All of
//! this crate's unsafe code is here.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::{ptr, slice};

/// Room for the first items of a [`Stack`].
#[repr(align(16))]
pub(super) struct Buffer<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

impl<const BYTES: usize> Buffer<BYTES> {
    #[inline]
    pub(super) fn new() -> Self {
        Self(MaybeUninit::uninit())
    }
}

/// A stack of values.
// `items` is aligned and has room for `capacity` items, of which the first `len` are initialised
// and owned. If `on_heap`, the two came from a `Vec`; else they lie in the borrowed buffer.
pub struct Stack<'b, T> {
    items: *mut T,
    len: usize,
    capacity: usize,
    on_heap: bool,
    owns: PhantomData<(&'b mut (), T)>,
}

impl<'b, T> Stack<'b, T> {
    #[inline]
    pub(super) fn new<const BYTES: usize>(buffer: &'b mut Buffer<BYTES>) -> Self {
        let (items, capacity) = if size_of::<T>() == 0 {
            (ptr::dangling_mut(), usize::MAX)
        } else if align_of::<T>() > align_of::<Buffer<BYTES>>() {
            (ptr::dangling_mut(), 0)
        } else {
            (buffer.0.as_mut_ptr().cast(), BYTES / size_of::<T>())
        };
        Self { items, len: 0, capacity, on_heap: false, owns: PhantomData }
    }

    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.len == self.capacity {
            self.grow();
        }
        // SAFETY: `len` is below `capacity`.
        unsafe { self.items.add(self.len).write(item) };
        self.len += 1;
    }

    /// Takes the top item, which must exist.
    #[inline(always)]
    pub fn pop(&mut self) -> T {
        if self.len == 0 {
            super::unreachable();
        }
        self.len -= 1;
        // SAFETY: the item was initialised, and is now outside `len`, so it is read only once.
        unsafe { self.items.add(self.len).read() }
    }

    /// Drops all but the first `len` items.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if let Some(excess) = self.get_mut(len..).map(ptr::from_mut) {
            self.len = len;
            // SAFETY: the items are initialised, and outside `len` even if a `drop` panics.
            unsafe { excess.drop_in_place() };
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger =
            ManuallyDrop::new(Vec::with_capacity(self.capacity.saturating_mul(2).max(4)));
        // SAFETY: the new allocation has room for `len` items, which are moved and not dropped.
        unsafe { self.items.copy_to_nonoverlapping(larger.as_mut_ptr(), self.len) };
        drop(self.allocation());
        (self.items, self.capacity, self.on_heap) = (larger.as_mut_ptr(), larger.capacity(), true);
    }

    /// Takes over the allocation, without the items. `items` dangles once the result is dropped.
    fn allocation(&mut self) -> Option<Vec<T>> {
        // SAFETY: the pointer and capacity came from a `Vec`, and clearing the flag gives them up.
        core::mem::take(&mut self.on_heap)
            .then(|| unsafe { Vec::from_raw_parts(self.items, 0, self.capacity) })
    }
}

impl<T> Deref for Stack<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` items are initialised.
        unsafe { slice::from_raw_parts(self.items, self.len) }
    }
}

impl<T> DerefMut for Stack<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the first `len` items are initialised, and `self` is borrowed uniquely.
        unsafe { slice::from_raw_parts_mut(self.items, self.len) }
    }
}

impl<T> Drop for Stack<'_, T> {
    fn drop(&mut self) {
        let _freed_last = self.allocation();
        self.truncate(0);
    }
}

#[cfg(test)]
mod tests {
    use alloc::rc::Rc;

    use super::*;

    #[test]
    fn items_survive_the_move_to_the_heap_and_are_dropped_once() {
        let counted = Rc::new(());
        let mut buffer = Buffer::<64>::new();
        let mut stack = Stack::new(&mut buffer);
        for number in 0..100 {
            stack.push((number, counted.clone()));
        }
        assert_eq!(stack.pop().0, 99);
        stack.truncate(200);
        stack.truncate(50);
        assert!(stack.iter().map(|item| item.0).eq(0..50));
        assert_eq!(Rc::strong_count(&counted), 51);
        drop(stack);
        assert_eq!(Rc::strong_count(&counted), 1);
    }

    #[test]
    fn items_may_have_any_size_and_alignment() {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(align(256))]
        struct Aligned(u8);

        fn check<T: Copy + PartialEq + core::fmt::Debug>(item: T) {
            let mut buffer = Buffer::<512>::new();
            let mut stack = Stack::new(&mut buffer);
            (0..9).for_each(|_| stack.push(item));
            assert!(stack.as_ptr().is_aligned());
            assert_eq!(*stack, [item; 9]);
        }
        check(());
        check(Aligned(7));
        check([3_u8; 1000]);
    }
}
