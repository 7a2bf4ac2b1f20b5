"""A hand's review: the coach's grades from what each seat could see, and hindsight on its ending."""

from collections.abc import Iterable, Iterator
from itertools import tee

from paipu.coach.reviews import Coach, Request
from paipu.show.review.subject import Reviewed, Subject, subjects_of

__all__ = ["Reviewed", "Subject", "reviews", "subjects_of"]


def reviews(subjects: Iterable[Subject], count: int, coach: Coach) -> Iterator[Reviewed]:
    """Yields the reviews of `count` hands in order. A coach with no budget does without hindsight."""
    to_return, to_review = tee(subjects)
    requests = (
        Request(subject.match.id, subject.view.number, subject.paper, subject.case if coach.budget else None)
        for subject in to_review
    )
    for subject, result in zip(to_return, coach.review(requests, count), strict=True):
        yield Reviewed(subject, *result)
