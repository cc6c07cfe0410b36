"""Pig: roll a die as often as you dare, and hold to bank the sum. A 1 loses it."""
