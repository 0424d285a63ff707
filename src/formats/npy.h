#pragma once

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/formats/output_files.h"
#include "topicsmith/formats/vector_table.h"

// NumPy's .npy files, as numpy.lib.format describes them.
namespace topicsmith {

/// A matrix of floats or signed integers. A plain file is mapped, and a packed one or a pipe is read into memory.
VectorTable read_npy(const Source& source, const Context& context);

/// Each document's vector, as 32-bit floats; zeros if it has none. The corpus must outlive the result.
OutputFile vectors_npy(const Corpus& corpus);

}  // namespace topicsmith
