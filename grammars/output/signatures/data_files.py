"""HDF5, netCDF, xarray and image files."""

import pyparsing as pp

from grammars.meaning import Cause
from grammars.output.signature_parts import complaint, environment_error, python_error, raised
from grammars.pieces import either

SIGNATURES = [
    complaint(
        "hdf5_locked",
        either(
            "unable to lock file, errno",
            "file locking disabled on this file system",
            "file is already open for write",
            "unable to truncate a file which is already open",
        ),
        cause=Cause.FILE_ERROR,
        summary="HDF5 could not lock a file: {message}",
        advice=[
            "Make sure that no other process or array task has the file open for writing; give each its own.",
            "If none has, the file system lacks locks: `export HDF5_USE_FILE_LOCKING=FALSE`.",
        ],
        examples=[
            "BlockingIOError: [Errno 11] Unable to open file (unable to lock file, errno = 11, error message = "
            "'Resource temporarily unavailable')"
        ],
        misses=["locked file a.h5"],
    ),
    complaint(
        "hdf5_damaged",
        either(
            "(file signature not found)",
            "(truncated file: eof = ",
            "(bad object header version number)",
            "NetCDF: Unknown file format",
        ),
        cause=Cause.FILE_ERROR,
        summary="An HDF5 or netCDF file is truncated, corrupt or of another format: {message}",
        advice="Check it with `file` and `h5ls` or `ncdump -h`. If its writer was killed or its download was cut "
        "short, make it again.",
        examples=["OSError: Unable to open file (file signature not found)"],
        misses=["file signature found"],
    ),
    python_error(
        "hdf5_object_missing",
        "KeyError: " + pp.Regex(r".Unable to (?:synchronously )?open object|.No variable named "),
        summary="The file has no dataset or variable of that name: {message}",
        advice="List what the file holds with `h5ls -r` or `ncdump -h`, and use that name.",
        examples=["KeyError: \"Unable to open object (object 'flux' doesn't exist)\""],
        misses=["KeyError: 'flux'"],
    ),
    python_error(
        "hdf5_name_taken",
        either("(name already exists)", "NetCDF: String match to name in use"),
        advice="An earlier run left a dataset of that name in the file. Delete the file or the dataset first, or open "
        "the file with mode 'w'.",
        examples=["ValueError: Unable to create dataset (name already exists)"],
        misses=["the name already exists"],
    ),
    complaint(
        "netcdf_hdf_error",
        pp.Literal("NetCDF: HDF error"),
        cause=Cause.FILE_ERROR,
        summary="netCDF could not read or write a file: {message}",
        advice=[
            "Check that the file is whole (`ncdump -h`), that no other process is writing it, and that your quota has "
            "room.",
            "On NFS or Lustre, try `export HDF5_USE_FILE_LOCKING=FALSE`.",
        ],
        examples=["OSError: [Errno -101] NetCDF: HDF error: 'sst.nc'"],
        misses=["NetCDF: 4.9.2"],
    ),
    environment_error(
        "xarray_no_backend",
        either(
            "did not find a match in any of xarray's currently installed IO backends",
            "found the following matches with the input file in xarray's IO backends",
        ),
        summary="xarray has no backend that can read the file: {message}",
        advice="Install one with `pip install netcdf4` (cfgrib for GRIB, zarr for Zarr). If it is installed, check "
        "that the path names a whole file of that format.",
        examples=["ValueError: did not find a match in any of xarray's currently installed IO backends ['scipy']."],
        misses=["xarray's IO backends: scipy"],
    ),
    python_error(
        "xarray_not_aligned",
        either(
            "Error: conflicting sizes for dimension",
            "MergeError: conflicting values for variable",
            "Error: cannot reindex or align along dimension",
            "Could not find any dimension coordinates to use to order",
        ),
        summary="Datasets do not share the same dimensions or coordinates: {message}",
        advice="Compare the sizes and coordinates of the inputs, and select or regrid them to one grid. To join files "
        "in the order given, use combine='nested' with concat_dim.",
        examples=["ValueError: conflicting sizes for dimension 'lat': length 90 on 'a' and length 91 on 'b'"],
        misses=["sizes for dimension 'lat'"],
    ),
    python_error(
        "image_unreadable",
        either(
            raised("cannot identify image file", "image file is truncated"),
            "(-215:Assertion failed) !" + pp.Regex(r"[_a-z]+\.empty\(\)"),
        ),
        summary="An image is missing, empty or corrupt: {message}",
        advice="Print the path of the image that fails, check that it exists and is whole, and replace or skip it. "
        "cv2.imread() returns None for a wrong path.",
        examples=["PIL.UnidentifiedImageError: cannot identify image file 'a/0041.jpg'"],
        misses=["identified image file a.jpg"],
    ),
]
