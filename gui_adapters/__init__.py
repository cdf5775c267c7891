"""Boards for people: one session, with a window and a terminal as its views.

Imports run one way: the views, `session`, `words`, `saving`.
The boards are reached through `crownhead play`; no name here is public.
"""

__all__: list[str] = []
