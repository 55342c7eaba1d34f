import os
from datetime import date

from sqlalchemy import Column, Enum, ForeignKey, Table, Text, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

engine = create_engine(f"sqlite:///{os.environ['DB']}", connect_args={"check_same_thread": False})


class Record(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)

    def __str__(self):
        return self.name


employee_skill = Table(
    "employee_skill",
    Record.metadata,
    Column("employee_id", ForeignKey("employee.id"), primary_key=True),
    Column("skill_id", ForeignKey("skill.id"), primary_key=True),
)


class Department(Record):
    __tablename__ = "department"
    name: Mapped[str]
    floor: Mapped[int | None]
    budget: Mapped[int | None]


class Skill(Record):
    __tablename__ = "skill"
    name: Mapped[str]


class Employee(Record):
    __tablename__ = "employee"
    name: Mapped[str]
    email: Mapped[str]
    job_title: Mapped[str | None]
    department_id: Mapped[int | None] = mapped_column(ForeignKey("department.id"))
    started: Mapped[date | None]
    remote: Mapped[bool] = mapped_column(default=False)
    role: Mapped[str] = mapped_column(Enum("member", "manager", "administrator"), default="member")
    department: Mapped[Department | None] = relationship()
    skills: Mapped[list[Skill]] = relationship(secondary=employee_skill)


class Device(Record):
    __tablename__ = "device"
    tag: Mapped[str]
    model: Mapped[str]
    price: Mapped[int]
    holder_id: Mapped[int | None] = mapped_column(ForeignKey("employee.id"))
    condition: Mapped[str] = mapped_column(Enum("working", "broken", "retired"), default="working")
    holder: Mapped[Employee | None] = relationship()

    def __str__(self):
        return self.tag


class LeaveRequest(Record):
    __tablename__ = "leave_request"
    reference: Mapped[str]
    employee_id: Mapped[int] = mapped_column(ForeignKey("employee.id"))
    first_day: Mapped[date]
    last_day: Mapped[date]
    status: Mapped[str] = mapped_column(Enum("waiting", "granted", "declined"), default="waiting")
    reason: Mapped[str | None] = mapped_column(Text)
    employee: Mapped[Employee] = relationship()

    def __str__(self):
        return self.reference
