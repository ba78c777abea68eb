"""The headings that other systems use, without case, width, spaces or punctuation."""

from enum import StrEnum, auto


class Kind(StrEnum):
    NAME = auto()
    GIVEN = auto()
    FAMILY = auto()
    ID = auto()
    EMAIL = auto()
    READING = auto()
    FAMILY_READING = auto()
    GIVEN_READING = auto()


def _by_word(spellings: dict[Kind, str]) -> dict[str, Kind]:
    return {word: kind for kind, words in spellings.items() for word in words.split()}


USUAL = _by_word(
    {
        Kind.NAME: """name fullname employeename traineename staffname studentname
            氏名 名前 お名前 姓名 フルネーム 社員名 社員氏名 従業員名 従業員氏名
            研修生名 受講者名""",
        Kind.GIVEN: "firstname givenname forename first 名 氏名名",
        Kind.FAMILY: "lastname familyname surname last 姓 氏 名字 苗字 氏名姓",
        Kind.ID: """id employeeid employeeno employeenumber employee# empid empno staffid staffno
            staffnumber traineeid studentid username userid 社員番号 社員id 社員no 社員コード
            従業員番号 従業員id 従業員コード 職員番号 ユーザー名 ユーザ名 ユーザーid ユーザid""",
        Kind.EMAIL: """email emailaddress mail mailaddress workemail
            メールアドレス メール eメール eメールアドレス 電子メール""",
    }
)
# These count only in a file that has no usual heading for the same thing.
OTHER = _by_word(
    {
        Kind.NAME: """legalname fulllegalname associatename workername learnername participantname
            学生氏名 学生名 受講者氏名 受講生名 研修生氏名 職員氏名 漢字氏名 氏名漢字 성명 이름""",
        Kind.GIVEN: "legalfirstname employeefirstname studentfirstname givennames",
        Kind.FAMILY: "legallastname employeelastname studentlastname",
        Kind.ID: """idnumber idno id# badge badge# badgeid badgeno badgenumber associateid workerid
            personnelno personnelnumber payrollid payrollno payrollnumber employeecode emp# staff#
            studentno studentnumber student# learnerid login loginid loginname
            ログインid ログイン名 学籍番号 学生番号 受講者id 受講者番号 受講番号 研修生番号
            職員id 職員コード 従業員no スタッフid スタッフ番号 スタッフコード 学号 工号
            사번 학번""",
        Kind.EMAIL: """businessemail companyemail primaryemail workemailaddress studentemail
            会社メールアドレス 連絡先メールアドレス 邮箱 이메일""",
        Kind.READING: """reading furigana kana namereading phoneticname フリガナ ふりがな カナ かな
            ヨミガナ よみがな 読み仮名 振り仮名 ヨミ よみ 読み 氏名カナ 氏名かな カナ氏名 かな氏名
            氏名フリガナ 氏名ふりがな 氏名ヨミ 名前カナ 名前フリガナ 名前ふりがな 社員名カナ
            シメイ""",
        Kind.FAMILY_READING: """セイ せい 姓カナ 姓かな カナ姓 姓フリガナ 姓ふりがな フリガナ姓
            ふりがな姓 フリガナセイ 姓ヨミ phoneticlastname""",
        Kind.GIVEN_READING: """メイ めい 名カナ 名かな カナ名 名フリガナ 名ふりがな フリガナ名
            ふりがな名 フリガナメイ 名ヨミ phoneticfirstname""",
    }
)
