from django.db import models as m
from wagtail.contrib.settings.models import BaseGenericSetting, register_setting
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.search import index
from wagtail.snippets.models import register_snippet
from wagtail.snippets.views.snippets import SnippetViewSet


class Named(index.Indexed, m.Model):
    name = m.CharField(max_length=80)
    search_fields = [index.SearchField("name"), index.AutocompleteField("name")]

    class Meta:
        abstract = True

    def __str__(self):
        return self.name


class Guide(Named):
    email = m.EmailField(blank=True)
    volunteer = m.BooleanField(default=False)


class Plant(Named):
    area = m.CharField(max_length=20, choices=[(area, area) for area in ("Glasshouse", "Meadow", "Rockery", "Woodland")])
    price = m.DecimalField(max_digits=6, decimal_places=2)
    in_stock = m.BooleanField(default=True)
    search_fields = Named.search_fields + [index.FilterField(name) for name in ("area", "price", "in_stock", "name")]


@register_snippet
class Guides(SnippetViewSet):
    model = Guide
    list_display = ["name", "email"]


@register_snippet
class Plants(SnippetViewSet):
    model = Plant
    list_display = ["name", "area", "price"]
    list_filter = ["area", "in_stock"]
    ordering = ["name"]


@register_setting
class ContactDetails(BaseGenericSetting):
    phone = m.CharField(max_length=30)
    opening_hours = m.CharField(max_length=80)


class StandardPage(Page):
    summary = m.CharField(max_length=200, blank=True)
    body = RichTextField(blank=True)
    template = "page.html"
    content_panels = Page.content_panels + ["summary", "body"]


class EventPage(Page):
    summary = m.CharField(max_length=200, blank=True)
    date = m.DateField()
    places = m.PositiveIntegerField(default=20)
    guide = m.ForeignKey(Guide, m.SET_NULL, null=True, blank=True)
    template = "page.html"
    subpage_types = []
    content_panels = Page.content_panels + ["summary", "date", "places", "guide"]
