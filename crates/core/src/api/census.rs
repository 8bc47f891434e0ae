//! The objects that a pattern leaves.

use crate::life::census;

/// The objects that a pattern settles into.
///
/// ```
/// # use lifelab_core::api as lifelab;
/// let census = lifelab::Pattern::built_in("R-pentomino")?.census(10_000)?;
/// assert!(census.is_settled());
/// assert_eq!(census.generation(), 1103);
///
/// let commonest = &census.objects()[0];
/// assert_eq!((commonest.count(), commonest.name()), (8, Some("Block")));
/// assert_eq!(commonest.apgcode(), "xs4_33");
/// # Ok::<(), lifelab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    generation: u64,
    is_settled: bool,
    objects: Vec<Object>,
}

/// One kind of object in a [`Census`].
#[derive(Clone, Debug)]
pub struct Object {
    apgcode: String,
    name: Option<&'static str>,
    count: u64,
}

impl Census {
    pub(super) fn new(census: &census::Census) -> Self {
        let object = |count: &census::Count| Object {
            apgcode: count.species.code.clone(),
            name: count.species.name,
            count: count.count,
        };
        let objects = census.objects.counts().into_iter().map(object).collect();
        Self { generation: census.generation, is_settled: census.settled, objects }
    }

    /// Whether nothing new will ever happen. If not, the objects are those of the last generation
    /// that was examined, and each cluster that was still changing counts as one `zz_UNRESOLVED`.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// The first generation at which the pattern had settled, or else the last that was examined.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Each kind of object that was found, commonest first.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }
}

impl Object {
    /// The code under which Catagolue files it.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Its common name, if Lifelab knows it.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }
}
