import os
from datetime import timedelta
from enum import Enum

from piccolo.columns import Boolean, Date, ForeignKey, Integer, Text, Varchar
from piccolo.columns.readable import Readable
from piccolo.engine.sqlite import SQLiteEngine
from piccolo.table import Table
from piccolo_admin.endpoints import TableConfig, create_admin
from piccolo_api.rate_limiting.middleware import InMemoryLimitProvider

DB = SQLiteEngine(os.environ["DB"])
Level = Enum("Level", {name: name for name in ("beginner", "intermediate", "advanced")}, type=str)


class Named:
    @classmethod
    def get_readable(cls):
        return Readable("%s", [cls.name])


class Teacher(Named, Table, db=DB):
    name = Varchar(required=True)
    email = Varchar()


class Course(Named, Table, db=DB):
    name = Varchar(required=True)
    teacher = ForeignKey(Teacher)
    level = Varchar(choices=Level, default=Level.beginner)
    fee = Integer()
    starts = Date(null=True, default=None)
    notes = Text()


class Student(Named, Table, db=DB):
    name = Varchar(required=True)
    email = Varchar()
    city = Varchar()
    member = Boolean()


class Enrolment(Table, db=DB):
    reference = Varchar(required=True)
    student = ForeignKey(Student)
    course = ForeignKey(Course)
    paid = Boolean()


def admin():
    courses = TableConfig(Course, exclude_visible_columns=[Course.notes])
    return create_admin(
        [Teacher, courses, Student, Enrolment],
        site_name="Evening school",
        max_session_expiry=timedelta(days=3650),
        rate_limit_provider=InMemoryLimitProvider(limit=10_000, timespan=60),  # Repeated runs sign in often.
    )
