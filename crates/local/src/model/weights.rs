//! Reads tensors, or single rows of one, from a safetensors file without holding the file in memory.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use ndarray::{Array, Array2, Dimension, IxDyn};
use safetensors::{
    Dtype,
    tensor::{Metadata, TensorInfo},
};

use super::Result;

pub struct Weights {
    file: Mutex<File>,
    header: Metadata,
    data_start: u64,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut header_bytes = [0; 8];
        file.read_exact(&mut header_bytes)?;
        let header_bytes = u64::from_le_bytes(header_bytes);
        let json = std::io::BufReader::new((&file).take(header_bytes));
        let header: Metadata = serde_json::from_reader(json)?;
        let data_start = header_bytes.saturating_add(8);
        if file.metadata()?.len() < data_start.saturating_add(header.data_len() as u64) {
            return Err("the file is cut short".into());
        }
        Ok(Self { file: Mutex::new(file), header, data_start })
    }

    /// The whole tensor, which must have the given shape.
    pub fn tensor<D: Dimension>(&self, name: &str, shape: &[usize]) -> Result<Array<f32, D>> {
        let info = self.info(name)?;
        if info.shape != shape {
            return Err(format!("{name} has the shape {:?}, not {shape:?}", info.shape).into());
        }
        let mut values = vec![0.0; shape.iter().product()];
        self.read_at(info.data_offsets.0, &mut values)?;
        Ok(Array::from_shape_vec(IxDyn(shape), values)?.into_dimensionality()?)
    }

    /// Some rows of a table, which must have the given width.
    pub fn rows(&self, name: &str, rows: &[u32], width: usize) -> Result<Array2<f32>> {
        let info = self.info(name)?;
        let height = match info.shape[..] {
            [height, found] if found == width && width > 0 => height,
            _ => return Err(format!("{name} is not a table of {width} columns").into()),
        };
        let mut values = vec![0.0; rows.len() * width];
        for (&row, into) in rows.iter().zip(values.chunks_exact_mut(width)) {
            if row as usize >= height {
                return Err(format!("{name} has no row {row}").into());
            }
            self.read_at(info.data_offsets.0 + row as usize * size_of_val(into), into)?;
        }
        Ok(Array::from_shape_vec((rows.len(), width), values)?)
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        let info = self.header.info(name).filter(|info| info.dtype == Dtype::F32);
        info.ok_or_else(|| format!("it has no 32-bit tensor {name}").into())
    }

    /// The file is little-endian, as is every processor that jev-cu is built for.
    fn read_at(&self, offset: usize, into: &mut [f32]) -> Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.data_start + offset as u64))?;
        Ok(file.read_exact(bytemuck::cast_slice_mut(into))?)
    }
}
