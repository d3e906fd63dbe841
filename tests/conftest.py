import os

from hypothesis import HealthCheck, Phase, settings

# Shrinking reruns a failing test thousands of times, which takes minutes where each run opens a database.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")

# The settings of whoever runs the tests must not reach them.
for name in [name for name in os.environ if name.startswith("SWHY_")]:
    del os.environ[name]
os.environ["SWHY_CONFIG"] = os.devnull
