"""Experiments that count and time the scan against the walk. Each returns `Results`."""

from ladder.experiments.in_length import growth_in_m
from ladder.experiments.in_size import forecast, growth, run_forecast, sampling_trap
from ladder.experiments.measuring import MyCode
from ladder.experiments.preprocessing import price_of_preprocessing
from ladder.experiments.results import Results
from ladder.experiments.worksheet import four_ladders

__all__ = [
    "MyCode",
    "Results",
    "forecast",
    "four_ladders",
    "growth",
    "growth_in_m",
    "price_of_preprocessing",
    "run_forecast",
    "sampling_trap",
]
