"""Modules and versions, as job output names them.

Loading gcc/12.2.0       1) python/3.11   2) cuda/12.1 (g)       torch==2.1.0       GROMACS version: 2023.3
"""

import pyparsing as pp

from grammars.listings.form import Form

_NAME = pp.Regex(r"[A-Za-z][A-Za-z0-9_+-]{0,39}")("name")
_DOTTED = pp.Regex(r"[0-9]+(?:\.[0-9]+)+(?:[A-Za-z+-][A-Za-z0-9.+-]*[A-Za-z0-9])?")("version")

# Only within such lines is `name/1.2` a module, and not a folder or a ratio.
MODULE_LINE = Form(pp.Regex(r"(?i:\b(?:modules?|(?:re|un)?load(?:ed|ing)?|requirement)\b|^\s*[0-9]+\) | => )"))
MODULE = Form(
    pp.Regex(r"(?:^|[\s:\"'(,])") + _NAME + "/" + pp.Regex(r"v?[0-9](?:[A-Za-z0-9._+-]*[A-Za-z0-9])?")("version")
)
REPLACED_MODULE = Form(pp.Regex(r"\S{1,100} => |(?i:unloading).*"))

_KNOWN = "Python|R|Julia|MATLAB|Java|CUDA|cuDNN|NCCL|GCC|OpenMPI|PyTorch|torch|TensorFlow|JAX|NumPy|SciPy|pandas|vLLM"
VERSIONS = (
    Form(_NAME + pp.Regex(r"(?:==|[ ._]+(?i:version)_*[\s:=\"']+v?| v)") + _DOTTED),
    Form(pp.Regex(r"\b") + pp.Regex(f"(?i:{_KNOWN})")("name") + pp.Regex(r"[\s:=]+") + _DOTTED),
)
