//! The filter of `x*!`.

/// Says which items `x*!` leaves out of its list.
///
/// A token is always left out, an error never, and a tuple, `Option` or `Vec` if all its parts are.
///
/// ```
/// enum Statement {
///     Blank,
///     Print(String),
/// }
///
/// impl lox::Discard for Statement {
///     fn discard(&self) -> bool {
///         matches!(self, Statement::Blank)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is in a list written `x*!`, so it must implement `lox::Discard`",
    label = "`*!` asks each of these whether to leave it out"
)]
pub trait Discard {
    /// Whether to leave this item out.
    fn discard(&self) -> bool;
}

impl<K> Discard for simplelexer::Token<'_, K> {
    fn discard(&self) -> bool {
        true
    }
}

impl Discard for crate::Error {
    fn discard(&self) -> bool {
        false
    }
}

impl<T: Discard> Discard for Option<T> {
    fn discard(&self) -> bool {
        self.as_ref().is_none_or(T::discard)
    }
}

impl<T: Discard> Discard for alloc::vec::Vec<T> {
    fn discard(&self) -> bool {
        self.iter().all(T::discard)
    }
}

macro_rules! discard_tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Discard),*> Discard for ($($part),*) {
            fn discard(&self) -> bool {
                $(self.$index.discard())&&*
            }
        }
    )*};
}

discard_tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

impl<K> Discard for simplelexer::OwnedToken<K> {
    fn discard(&self) -> bool {
        true
    }
}
