"""Puts the static site in its bucket, in an order that never leaves a page without its files."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import boto3

from bingo.site.build import build_site
from bingo.site.files import IMMUTABLE, SiteFile, site_files


def built_site(site_url: str) -> list[SiteFile]:
    with TemporaryDirectory() as folder:
        build_site(Path(folder), site_url)
        return list(site_files(Path(folder)))


class Bucket:
    def __init__(self, name: str, region: str) -> None:
        self._s3 = boto3.client("s3", region)
        self._name = name

    def add_assets(self, site: Sequence[SiteFile]) -> None:
        """Each release's assets have their own folder, so uploading them doesn't affect the live site."""
        stored = self._etags()
        assets = (file for file in site if file.cache_control == IMMUTABLE)
        self._upload(file for file in assets if stored.get(file.name) != _etag(file))

    def publish(self, site: Sequence[SiteFile]) -> None:
        """Older assets stay, for the pages that browsers still have open or keep for offline use."""
        self.add_assets(site)
        pages = [file for file in site if file.cache_control != IMMUTABLE]
        # A new service worker fetches the pages at once, so it goes last.
        self._upload(sorted(pages, key=lambda file: file.name == "sw.js"))
        for name in self._etags().keys() - {file.name for file in site}:
            if not name.startswith("static/"):
                self._s3.delete_object(Bucket=self._name, Key=name)

    def _upload(self, files: Iterable[SiteFile]) -> None:
        for file in files:
            self._s3.put_object(
                Bucket=self._name,
                Key=file.name,
                Body=file.body,
                ContentType=file.content_type,
                CacheControl=file.cache_control,
            )

    def _etags(self) -> dict[str, str]:
        pages = self._s3.get_paginator("list_objects_v2").paginate(Bucket=self._name)
        return {each["Key"]: each["ETag"] for page in pages for each in page.get("Contents", [])}


def invalidate(distribution: str, region: str) -> None:
    cloudfront = boto3.client("cloudfront", region)
    started = cloudfront.create_invalidation(
        DistributionId=distribution,
        InvalidationBatch={"Paths": {"Quantity": 1, "Items": ["/*"]}, "CallerReference": str(time.time_ns())},
    )
    cloudfront.get_waiter("invalidation_completed").wait(
        DistributionId=distribution,
        Id=started["Invalidation"]["Id"],
        WaiterConfig={"Delay": 5, "MaxAttempts": 120},
    )


def _etag(file: SiteFile) -> str:
    return f'"{hashlib.md5(file.body, usedforsecurity=False).hexdigest()}"'
