"""Workbooks, written by other libraries than the one that reads them."""

import io
import zipfile

import openpyxl
import xlwt
from odf import opendocument, table, text


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(sheets, more_cells=None, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for address, value in (more_cells or {}).items():
        book.worksheets[-1][address] = value
    for cells in merged:
        book.worksheets[-1].merge_cells(cells)
    return _saved(book)


def xls(sheets, far_cell=None):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.write(down, across, value)
    if far_cell:
        sheet.write(*far_cell, "far")
    return _saved(book)


def ods(sheets, repeats=1):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for row in rows:
            line = table.TableRow(numberrowsrepeated=repeats)
            for value in row:
                cell = table.TableCell(valuetype="string", numbercolumnsrepeated=min(repeats, 999))
                cell.addElement(text.P(text=str(value)))
                line.addElement(cell)
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    return _saved(book)


def edited(workbook, old, new):
    """With a change to the XML inside it."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            copy.writestr(name, part.replace(old, new))
    return file.getvalue()
