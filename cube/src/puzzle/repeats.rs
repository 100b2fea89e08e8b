//! Maps in files, which may not give a key twice.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::error::quoted;

/// The entries of a map in their order. A key that comes twice is an error, where serde would keep
/// the last in silence.
pub(super) fn without_repeats<'de, D, T, C>(deserializer: D) -> Result<C, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    C: FromIterator<(String, T)>,
{
    struct Entries<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
        type Value = Vec<(String, T)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map from names")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let (mut entries, mut seen) = (Vec::new(), std::collections::HashSet::new());
            while let Some(key) = map.next_key::<String>()? {
                if !seen.insert(key.clone()) {
                    return Err(A::Error::custom(format!("{} is given twice", quoted(&key))));
                }
                entries.push((key, map.next_value()?));
            }
            Ok(entries)
        }
    }
    Ok(deserializer.deserialize_map(Entries(PhantomData))?.into_iter().collect())
}
