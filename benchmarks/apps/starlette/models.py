import os
from datetime import date
from enum import StrEnum
from html import escape

from sqlalchemy import ForeignKey, Text, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

engine = create_engine(f"sqlite:///{os.environ['DB']}", connect_args={"check_same_thread": False})
Level = StrEnum("Level", "beginner intermediate advanced")
Status = StrEnum("Status", "requested accepted attended")


class Record(DeclarativeBase):
    shown_as = "name"

    def __admin_repr__(self, request):
        return getattr(self, self.shown_as)

    def __admin_select2_repr__(self, request):
        return f"<span>{escape(self.__admin_repr__(request))}</span>"


class Teacher(Record):
    __tablename__ = "teacher"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str]
    phone: Mapped[str | None]


class Student(Record):
    __tablename__ = "student"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str]
    city: Mapped[str | None]


class Course(Record):
    __tablename__ = "course"
    shown_as = "title"
    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    teacher_id: Mapped[int | None] = mapped_column(ForeignKey("teacher.id"))
    teacher: Mapped[Teacher | None] = relationship()
    level: Mapped[Level | None]
    fee: Mapped[int]
    starts: Mapped[date | None]
    online: Mapped[bool] = mapped_column(default=False)


class Booking(Record):
    __tablename__ = "booking"
    shown_as = "reference"
    id: Mapped[int] = mapped_column(primary_key=True)
    reference: Mapped[str]
    student_id: Mapped[int] = mapped_column(ForeignKey("student.id"))
    student: Mapped[Student] = relationship()
    course_id: Mapped[int] = mapped_column(ForeignKey("course.id"))
    course: Mapped[Course] = relationship()
    status: Mapped[Status | None] = mapped_column(default=Status.requested)
    notes: Mapped[str | None] = mapped_column(Text)
