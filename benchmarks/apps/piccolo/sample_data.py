import os
from datetime import date, datetime, timedelta
from secrets import token_urlsafe

from piccolo.apps.user.tables import BaseUser
from piccolo.table import create_db_tables_sync
from piccolo_api.session_auth.tables import SessionsBase
from school import Course, Enrolment, Level, Student, Teacher

TEACHERS = "Nora Sample, Paul Example, Rita Demo, Stefan Mock"
COURSES = """Pottery, Watercolour, Spanish Conversation, Bread Baking, Yoga, Photography, Woodwork, Creative Writing,
    Spanish Grammar, Chess, Guitar, Sewing, Astronomy, Calligraphy, First Aid, Salsa, Beekeeping, Bike Repair,
    Choir, Knitting"""
STUDENTS = """Amir Draft, Bella Trial, Chen Proof, Dora Sketch, Emil Token, Fiona Pilot, Gus Replica, Hana Figment,
    Ivan Outline, Julia Preview, Kofi Pattern, Lucy Standin, Marco Filler, Nina Template, Oscar Dummy, Petra Model,
    Rafael Tester, Sofia Instance"""


def numbered(names):
    return enumerate(name.strip() for name in names.split(","))


def email(name):
    return f"{name.split()[0].lower()}@example.com"


create_db_tables_sync(BaseUser, SessionsBase, Teacher, Course, Student, Enrolment)
Teacher.insert(*(Teacher(name=name, email=email(name)) for _, name in numbered(TEACHERS))).run_sync()
Course.insert(*(
    Course(name=name, teacher=i % 4 + 1, level=list(Level)[i % 3], fee=60 + i * 35 % 115,
           starts=date(2025, 9, 1) + timedelta(days=2 * i), notes="Bring a tripod" if name == "Photography" else "")
    for i, name in numbered(COURSES)
)).run_sync()
Student.insert(*(
    Student(name=name, email=email(name), city=["Leeds", "York", "Bath", "Hull"][i % 4], member=i % 3 == 0)
    for i, name in numbered(STUDENTS)
)).run_sync()
Enrolment.insert(*(Enrolment(reference=f"E-{101 + i}", student=i + 1, course=i % 7 + 1, paid=i % 3 == 1) for i in range(10))).run_sync()

maya = BaseUser.create_user_sync("maya", os.environ["PASSWORD"], email="maya@example.com", active=True, admin=True, superuser=True)
until = datetime.now() + timedelta(days=3650)
session = SessionsBase(token=token_urlsafe(), user_id=maya.id, expiry_date=until, max_expiry_date=until)
session.save().run_sync()
print("id", session.token)
