"""Files that unpack to gigabytes."""

import gzip
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq


def shared_text(path):
    texts = pa.DictionaryArray.from_arrays(pa.array([0] * 8000), pa.array(["x" * 2**20]))
    table = pa.table({"question": [f"Q{at}" for at in range(8000)], "answer": texts})
    pq.write_table(table, path, compression="zstd", store_schema=False, dictionary_pagesize_limit=2**22)


def empty_objects(path, millions=100):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("header.json", '{"eval": {"task": "t"}}')
        with archive.open("samples/1.json", "w") as sample:
            sample.writelines([b'{"messages": [', *[b"{}," * 10**6] * millions, b"{}]}"])


def empty_list_of_objects(path):
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.writelines([b'[{"question": "Q"},', *[b"{}," * 10**6] * 50, b"{}]"])


OVERSIZED = {
    "shared.parquet": shared_text,
    "objects.eval": empty_objects,
    "fewer.eval": lambda path: empty_objects(path, 50),
    "messages.pb": lambda path: path.write_bytes(b"\n\x00" * 50_000_000),
    "objects.json.gz": empty_list_of_objects,
}
