"""The released address of `bingo.press.typesetting`."""

from bingo.press.typesetting import LEADING, Box, Drawing, Point, Row, Stroke, Text, fitted, one_line, whole

__all__ = ["LEADING", "Box", "Drawing", "Point", "Row", "Stroke", "Text", "fitted", "one_line", "whole"]
