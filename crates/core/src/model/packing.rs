//! The DATA of a link: bytes in zlib, and then in URL-safe base64.

use std::io::{self, Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

/// Every browser takes an address of this many characters.
pub const MAX_LINK_LENGTH: usize = 500_000;

pub fn pack(bytes: &[u8], effort: Compression) -> io::Result<String> {
    let mut zlib = ZlibEncoder::new(Vec::new(), effort);
    zlib.write_all(bytes)?;
    Ok(URL_SAFE_NO_PAD.encode(zlib.finish()?))
}

/// Unpacks `data` into `bytes`. It stops one byte past `most`, which shows that there is too much.
pub fn unpack(data: &str, most: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(io::Error::other)?;
    ZlibDecoder::new(packed.as_slice()).take(most as u64 + 1).read_to_end(bytes)?;
    Ok(())
}
