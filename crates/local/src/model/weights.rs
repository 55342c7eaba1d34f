//! Reads tensors, or single rows of one, from a safetensors file without holding the file in memory.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use candle_core::{DType, Device, Error, Result, Tensor};
use safetensors::{
    Dtype,
    tensor::{Metadata, TensorInfo},
};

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
        let header: Metadata = serde_json::from_reader(json).map_err(Error::msg)?;
        let data_start = header_bytes.saturating_add(8);
        if file.metadata()?.len() < data_start.saturating_add(header.data_len() as u64) {
            return Err(Error::msg("the file is cut short"));
        }
        Ok(Self { file: Mutex::new(file), header, data_start })
    }

    pub fn tensor(&self, name: &str) -> Result<Tensor> {
        let TensorInfo { shape, data_offsets: (start, end), .. } = self.info(name)?;
        let mut bytes = vec![0; end - start];
        self.read_at(*start, &mut bytes)?;
        Tensor::from_raw_buffer(&bytes, DType::F32, shape, &Device::Cpu)
    }

    pub fn rows(&self, name: &str, rows: &[u32]) -> Result<Tensor> {
        let info = self.info(name)?;
        let &[height, width @ (1..)] = info.shape.as_slice() else {
            return Err(Error::msg(format!("{name} is not a table")));
        };
        let row_bytes = width * size_of::<f32>();
        let mut bytes = vec![0; rows.len() * row_bytes];
        for (&row, into) in rows.iter().zip(bytes.chunks_exact_mut(row_bytes)) {
            if row as usize >= height {
                return Err(Error::msg(format!("{name} has no row {row}")));
            }
            self.read_at(info.data_offsets.0 + row as usize * row_bytes, into)?;
        }
        Tensor::from_raw_buffer(&bytes, DType::F32, &[rows.len(), width], &Device::Cpu)
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        let info = self.header.info(name).filter(|info| info.dtype == Dtype::F32);
        info.ok_or_else(|| Error::msg(format!("it has no 32-bit tensor {name}")))
    }

    fn read_at(&self, offset: usize, into: &mut [u8]) -> Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.data_start + offset as u64))?;
        Ok(file.read_exact(into)?)
    }
}
