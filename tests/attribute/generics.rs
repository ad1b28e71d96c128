//! Generic impl blocks.

mod bounded {
    use std::marker::PhantomData;
    use std::ops::Add;
    use std::str::FromStr;

    struct Sum<T, const LIMIT: usize>(PhantomData<T>);

    #[lox::parser(grammar = "grammars/sum.lox")]
    impl<T: Add<Output = T>, const LIMIT: usize> Sum<T, LIMIT>
    where
        T: FromStr,
        T::Err: std::error::Error + Send + Sync + 'static,
    {
        fn on_sum__add(left: T, _: Token, right: T) -> T {
            left + right
        }

        fn on_sum__term(term: T) -> T {
            term
        }

        fn on_term__number(number: Token) -> Result<T, T::Err> {
            number.text()[..number.text().len().min(LIMIT)].parse()
        }

        fn on_term__nested(_: Token, sum: T, _: Token) -> T {
            sum
        }
    }

    #[test]
    fn types_consts_and_where_clauses_carry_over() {
        assert_eq!(Sum::<u8, 2>(PhantomData).parse("123 + (4)").unwrap(), 16);
        assert_eq!(Sum::<f32, 9>(PhantomData).parse("123 + (4)").unwrap(), 127.0);
    }
}

mod associated {
    trait Interner {
        type Symbol;

        fn intern(&mut self, word: &str) -> Self::Symbol;
    }

    impl Interner for String {
        type Symbol = usize;

        fn intern(&mut self, word: &str) -> usize {
            self.push_str(word);
            self.len()
        }
    }

    struct Words<'i, I: ?Sized>(&'i mut I);

    #[lox::parser(grammar = "grammars/words.lox")]
    impl<I: Interner + ?Sized> Words<'_, I> {
        fn on_words(words: Vec<<I as Interner>::Symbol>) -> Vec<I::Symbol> {
            words
        }

        fn on_word(&mut self, word: Token) -> I::Symbol {
            self.0.intern(word.text())
        }
    }

    #[test]
    fn values_may_be_associated_types_of_an_unsized_parameter() {
        let interner: &mut dyn Interner<Symbol = usize> = &mut String::new();
        assert_eq!(Words(interner).parse("ab c").unwrap(), [2, 3]);
    }
}

mod own_type {
    trait Measure {
        type Length;
    }

    struct Node<T, const N: usize>(Vec<Self>, [T; N]);

    impl<T, const N: usize> Measure for Node<T, N> {
        type Length = usize;
    }

    #[lox::parser(grammar = "grammars/words.lox")]
    impl<T: Default + Copy, const N: usize> Node<T, N>
    where
        Self: Sized,
    {
        fn on_words(words: Vec<Self>) -> (Box<Self>, <Self as Measure>::Length) {
            (Box::new(Self(words, [T::default(); N])), N)
        }

        fn on_word(&self, _: Token) -> Self {
            Self(Vec::new(), self.1)
        }
    }

    #[test]
    fn types_may_mention_self() {
        let (root, length) = Node(Vec::new(), [7]).parse("a b").unwrap();
        assert_eq!((root.0.len(), root.0[1].1, length), (2, [7], 1));
    }
}
